-- An effect holds modifiers, on sheets and in history. The functions are in format_3.py.
UPDATE characters SET sheet = sheet_in_format_3(sheet) WHERE instr(sheet, '"effects"');
UPDATE changes SET edits = edits_in_format_3(edits) WHERE instr(edits, '"effect');
UPDATE posts SET body = request_in_format_3(body) WHERE kind = 'request';

-- A change that the channel was not shown is undone in private too.
ALTER TABLE changes ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
UPDATE changes SET private = 1
WHERE ifnull(origin, id) IN (
    SELECT id FROM changes WHERE command = '/import' OR (command = '/hp' AND gm_only)
);

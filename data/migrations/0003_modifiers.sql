-- An effect holds modifiers, on sheets and in history. The functions are in format_3.py.
UPDATE characters SET sheet = sheet_in_format_3(sheet) WHERE instr(sheet, '"effects"');
UPDATE changes SET edits = edits_in_format_3(edits) WHERE instr(edits, '"effect');
UPDATE posts SET body = request_in_format_3(body) WHERE kind = 'request';

-- Plain names. A quote inside a JSON string is escaped, so only keys can match.
ALTER TABLE changes RENAME COLUMN blow TO is_attack;
UPDATE changes
SET edits = replace(replace(edits, '"blows":', '"attacks":'), '"lapses":', '"ended_effects":')
WHERE instr(edits, '"blows":') OR instr(edits, '"lapses":');
UPDATE table_items SET item = replace(item, '"blows":', '"attacks":');
UPDATE tables SET settings = replace(settings, '"lapses":', '"ended_effects":');
UPDATE tables SET settings = replace(settings, '"fight_card":', '"live_card":');
UPDATE posts SET body = replace(body, '"swing":', '"options":') WHERE kind = 'attack';

-- A change that the channel was not shown is undone in private too.
ALTER TABLE changes ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
UPDATE changes SET private = 1
WHERE ifnull(origin, id) IN (
    SELECT id FROM changes WHERE command = '/import' OR (command = '/hp' AND gm_only)
);

-- Ammunition and spikes are counted singly. History goes first, since it looks at the old names.
UPDATE changes
SET edits = edits_in_singles(json_array(json(edits), json((
    SELECT json_group_object(CAST(character_id AS TEXT), json(json_extract(sheet, '$.gear')))
    FROM characters
    WHERE server_id = changes.server_id AND table_id = changes.table_id AND instr(sheet, '"gear":')
))))
WHERE instr(edits, ' (dozen)');
UPDATE characters SET sheet = sheet_in_singles(sheet) WHERE instr(sheet, ' (dozen)');

-- A change that the channel was not shown is undone in private too.
ALTER TABLE changes ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
UPDATE changes SET private = 1
WHERE ifnull(origin, id) IN (
    SELECT id FROM changes WHERE command = '/import' OR (command = '/hp' AND gm_only)
);

-- What a table holds item by item, such as its kinds of monster, so that a change writes one row.
CREATE TABLE table_items (
    server_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    thing TEXT NOT NULL,
    item TEXT NOT NULL,
    PRIMARY KEY (server_id, table_id, thing),
    FOREIGN KEY (server_id, table_id) REFERENCES tables ON DELETE CASCADE
) WITHOUT ROWID;

-- An undo or a redo names the change that it began with.
ALTER TABLE changes ADD COLUMN origin INTEGER;
CREATE INDEX changes_by_origin ON changes (origin) WHERE origin IS NOT NULL;

ALTER TABLE changes ADD COLUMN blow INTEGER NOT NULL DEFAULT 0;
UPDATE changes SET blow = 1 WHERE command IN ('/attack', '/damage');

-- A change that is not told, such as a miss in a fight, can be undone but is not listed.
ALTER TABLE changes ADD COLUMN told INTEGER NOT NULL DEFAULT 1;

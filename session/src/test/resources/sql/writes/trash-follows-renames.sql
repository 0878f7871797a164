-- Entries of the trash follow their table, and do not pass to a new table of its old name.
CREATE TABLE a AS SELECT 1 AS n;
INSERT OVERWRITE TABLE a VALUES (2);
ALTER TABLE a RENAME TO b;
SHOW TRASH;
-- contains: |default.b|replaced|
RESTORE TABLE b;
SHOW TRASH;
-- contains: |default.a|replaced|
ALTER TABLE a RENAME TO b;
CREATE TABLE a (n int);
EMPTY TRASH FOR TABLE a;
-- warning: Deleted from the trash: 0 entries
EMPTY TRASH FOR TABLE b;
-- warning: Deleted from the trash: 1 entry

INSERT OVERWRITE TABLE b VALUES (3);
ALTER TABLE b RENAME TO c;
DROP TABLE c;
EMPTY TRASH FOR TABLE c;
-- warning: Deleted from the trash: 2 entries

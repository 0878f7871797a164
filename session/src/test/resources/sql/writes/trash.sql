-- modes: default

-- An entry keeps the retention that it was made with.
CREATE TABLE kept AS SELECT 1 AS n;
DROP TABLE kept;
SET skep.trash.hours=0;
CREATE TABLE brief AS SELECT 2 AS n;
DROP TABLE brief;
SHOW TRASH;
-- contains: DROP default.kept|default.kept|removed|2|${home}/warehouse/kept
-- lacks: brief
RESTORE TABLE brief;
-- error: the history has no drop of it

-- A change with a short retention does not cut the way back to an earlier one.
CREATE TABLE kept (other string);
RESTORE TABLE kept;
-- differs: Hive fails at this
RESTORE TABLE kept;
INSERT INTO kept VALUES (2);
RESTORE TABLE kept;
SELECT * FROM kept;
--> 1
SHOW TRASH;
RESET skep.trash.hours;

-- A size limit never costs a drop or a truncation.
SET skep.trash.megabytes=0;
TRUNCATE TABLE kept;
DROP TABLE kept;
RESTORE TABLE kept;
RESTORE TABLE kept;
SELECT * FROM kept;
--> 1
RESET skep.trash.megabytes;

-- One statement makes an entry for each table, which can be emptied alone.
CREATE DATABASE shop;
CREATE TABLE shop.a AS SELECT 1 AS n;
CREATE TABLE shop.b AS SELECT 2 AS n;
INSERT OVERWRITE TABLE kept VALUES (3);
DROP DATABASE shop CASCADE;
EMPTY TRASH FOR TABLE shop.A;
-- warning: Deleted from the trash: 1 entry, 2 bytes
SHOW TRASH;
-- contains: |shop.b|removed|
-- contains: |default.kept|replaced|
-- lacks: |shop.a|
RESTORE TABLE shop.a;
-- error: have left the trash
RESTORE TABLE shop.b;
SELECT * FROM shop.b;
--> 2
EMPTY TRASH FOR TABLE kpet;
-- error: Did you mean kept?
EMPTY TRASH 99;
-- error: The trash has no entry 99
EMPTY TRASH kept;
-- error: kept
EMPTY TRASH;
-- warning: 1 entry
SHOW TRASH;
SHOW HISTORY kept;
-- contains: |1|1|expired

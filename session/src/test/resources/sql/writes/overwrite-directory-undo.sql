-- modes: default

-- Files that no query wrote are named, and come back by themselves.
-- file: project/.git/HEAD
--| main
-- file: project/202401_01.csv
--| 7
INSERT OVERWRITE LOCAL DIRECTORY '${dir}/project' SELECT 1;
-- warning: held more than a query's output: .git, 202401_01.csv
INSERT OVERWRITE LOCAL DIRECTORY '${dir}/project' SELECT 2;
SHOW TRASH;
-- contains: ||replaced|2|${dir}/project/000000_0
-- contains: ||removed|7|${dir}/project/.git, ${dir}/project/202401_01.csv
RESTORE TRASH 2;
-- error: 000000_0 is in the way
RESTORE TRASH 1;
CREATE EXTERNAL TABLE project (n int) LOCATION '${dir}/project';
SELECT n FROM project;
--> 2
--> 7

-- A table's directory: the change is in the history of each table that reads it.
CREATE TABLE t (n int) LOCATION '${dir}/t';
INSERT INTO t VALUES (1), (2);
CREATE EXTERNAL TABLE twin (n int) LOCATION '${dir}/t';
INSERT OVERWRITE DIRECTORY '${dir}/t' SELECT 9;
-- warning: RESTORE TABLE default.t
SELECT n FROM t;
--> 9
RESTORE TRASH 3;
-- error: it belongs to the history of default.t
RESTORE TABLE twin;
SELECT n FROM t;
--> 1
--> 2

-- A directory inside a table's.
-- file: nested/sub/000000_0
--| 3
CREATE EXTERNAL TABLE nested (n int) LOCATION '${dir}/nested';
INSERT OVERWRITE DIRECTORY '${dir}/nested/sub' SELECT 9;
RESTORE TABLE nested;
SELECT n FROM nested;
--> 3

-- A partition's directory, and those above it.
CREATE EXTERNAL TABLE p (n int) PARTITIONED BY (k int) LOCATION '${dir}/above/p';
INSERT INTO p VALUES (1, 1), (2, 2);
ALTER TABLE p ADD PARTITION (k=3) LOCATION '${dir}/far';
INSERT INTO p VALUES (3, 3);
INSERT OVERWRITE DIRECTORY '${dir}/above/p/k=1' SELECT 8;
INSERT OVERWRITE DIRECTORY '${dir}/far' SELECT 9;
SELECT n FROM p;
--> 8
--> 2
--> 9
RESTORE TABLE p;
RESTORE TABLE p;
INSERT OVERWRITE DIRECTORY '${dir}/above/p' SELECT 9;
-- warning: Left the directories of table default.p
INSERT OVERWRITE DIRECTORY '${dir}/above' SELECT 9;
SELECT n FROM p;
--> 1
--> 2
--> 3

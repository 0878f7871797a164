-- modes: default

-- Each RESTORE goes one change further back.
CREATE TABLE t (n int);
INSERT INTO t VALUES (1), (2);
INSERT INTO t VALUES (3);
UPDATE t SET n = 30 WHERE n = 3;
-- differs: Hive fails at this
ALTER TABLE t CONCATENATE;
ALTER TABLE t ADD COLUMNS (s string);
INSERT OVERWRITE TABLE t VALUES (9, 'x');
TRUNCATE TABLE t;
ALTER TABLE t RENAME TO u;
DROP TABLE u;
SHOW HISTORY u;
-- contains: DROP default.u
-- contains: ALTER default.t RENAME
RESTORE TABLE t;
-- error: default.u has changed since
RESTORE TABLE u;
-- warning: Undid change 10, DROP default.u.
SHOW HISTORY u;
-- contains: INSERT OVERWRITE t|1|1|undoable
-- contains: DROP default.u|0|1|undone
-- contains: RESTORE default.u|1|0|restore
RESTORE TABLE u;
SHOW TABLES;
--> t
SELECT * FROM t;
RESTORE TABLE t;
SELECT * FROM t;
--> 9|x
RESTORE TABLE t;
SELECT * FROM t WHERE n > 2;
--> 30|NULL
RESTORE TABLE t;
RESTORE TABLE t;
SELECT sum(n), count(DISTINCT input__file__name) FROM t;
--> 33|2
RESTORE TABLE t;
SELECT * FROM t;
--> 1
--> 2
--> 3
RESTORE TABLE t;
SELECT count(*) FROM t;
--> 2
RESTORE TABLE t;
SELECT count(*) FROM t;
--> 0
RESTORE TABLE t;
-- error: there was nothing before it
RESTORE TABLE nothing;
-- error: the history has no drop of it
SHOW HISTORY nothing;
-- error: does not exist

-- Partitions come back with their formats and locations, and new ones go.
CREATE TABLE p (n int) PARTITIONED BY (a int, b string) TBLPROPERTIES ('kept'='yes');
INSERT INTO p VALUES (1, 1, 'x'), (2, 2, NULL);
ALTER TABLE p SET FILEFORMAT orc;
ALTER TABLE p ADD PARTITION (a=3, b='far') LOCATION '${dir}/far';
INSERT INTO p VALUES (3, 3, 'far');
INSERT OVERWRITE TABLE p VALUES (10, 1, 'x'), (40, 4, 'new');
ALTER TABLE p DROP PARTITION (a=2);
ALTER TABLE p PARTITION (a=1, b='x') RENAME TO PARTITION (a=5, b='y');
DROP TABLE p;
RESTORE TABLE p;
SELECT * FROM p;
--> 10|5|y
--> 3|3|far
--> 40|4|new
SHOW TBLPROPERTIES p ('kept');
-- contains: yes
RESTORE TABLE p;
RESTORE TABLE p;
RESTORE TABLE p;
SELECT * FROM p;
--> 1|1|x
--> 2|2|NULL
--> 3|3|far
MSCK TABLE p;
SHOW PARTITIONS p;
--> a=1/b=x
--> a=2/b=__HIVE_DEFAULT_PARTITION__
--> a=3/b=far

-- An exchange is undone in both tables, a multi-table insert only in the one named.
CREATE TABLE q LIKE p;
ALTER TABLE q EXCHANGE PARTITION (a=1, b='x') WITH TABLE p;
FROM (SELECT 7 AS n) s INSERT INTO t SELECT n INSERT INTO p PARTITION (a=7, b='z') SELECT n;
RESTORE TABLE q;
-- error: default.p has changed since
RESTORE TABLE p;
RESTORE TABLE q;
SELECT 'p', n FROM p UNION ALL SELECT 'q', n FROM q UNION ALL SELECT 't', n FROM t;
--> p|1
--> p|2
--> p|3
--> t|7

-- A table that was dropped and made again.
DROP TABLE t;
CREATE TABLE t AS SELECT 'second' AS s;
RESTORE TABLE t;
RESTORE TABLE t;
SELECT n FROM t;
--> 7

-- An external table keeps its files, and gets back those that a new table pushed out.
CREATE EXTERNAL TABLE e (n int);
INSERT INTO e VALUES (5);
DROP TABLE e PURGE;
CREATE TABLE e AS SELECT 6 AS n;
RESTORE TABLE e;
RESTORE TABLE e;
SELECT * FROM e;
--> 5

-- A table brings its database back; a view comes back too.
CREATE DATABASE d COMMENT 'mine';
CREATE TABLE d.t AS SELECT 8 AS n;
CREATE VIEW d.v AS SELECT n + 1 AS m FROM d.t;
DROP DATABASE d CASCADE;
RESTORE TABLE d.t;
RESTORE TABLE d.v;
SELECT * FROM d.v;
--> 9
DESCRIBE DATABASE d;
-- contains: mine

-- LOAD DATA gives the user's file back.
-- file: in/rows.txt
--| 70
LOAD DATA INPATH '${dir}/in/rows.txt' OVERWRITE INTO TABLE t;
dfs -test -e ${dir}/in/rows.txt;
-- error: rows.txt
RESTORE TABLE t;
dfs -cat ${dir}/in/rows.txt;
--> 70
SELECT * FROM t;
--> 7

-- Nothing is overwritten, and nothing is half restored.
CREATE TABLE w (n int) LOCATION '${dir}/w';
INSERT INTO w VALUES (1);
TRUNCATE TABLE w;
-- file: w/000000_0
--| 2
RESTORE TABLE w;
-- error: 000000_0 is in the way
dfs -rm ${dir}/w/000000_0;
RESTORE TABLE w;
-- append: w/000000_0
--| 3
RESTORE TABLE w;
-- error: has been changed or removed
SELECT * FROM w;
--> 1
--> 3

-- What skips the trash, or has left it, is gone.
DROP TABLE w PURGE;
RESTORE TABLE w;
-- error: the old files were purged
ALTER TABLE p DROP PARTITION (a=1) PURGE;
RESTORE TABLE p;
-- error: the old files were purged
SET skep.trash.megabytes=0;
INSERT OVERWRITE TABLE t VALUES (5);
-- warning: exceed skep.trash.megabytes
RESTORE TABLE t;
-- error: have left the trash
SHOW HISTORY t;
-- contains: INSERT OVERWRITE t|1|1|expired
SET skep.trash.hours=0;
CREATE TABLE brief AS SELECT 1 AS n;
SHOW HISTORY brief;
RESTORE TABLE brief;
-- error: has no change to undo

CREATE TEMPORARY TABLE t (n int);
RESTORE TABLE t;
-- error: is temporary

-- modes: default
-- formats: all

CREATE TABLE t (a int) PARTITIONED BY (p string);
INSERT INTO t VALUES (1, 'old'), (2, 'touched');
ALTER TABLE t ADD COLUMNS (b string);
INSERT INTO t VALUES (3, 'x', 'touched');
SELECT * FROM t;
-- differs: Hive reads NULL for a column added without CASCADE
--> 1|NULL|old
--> 2|NULL|touched
--> 3|x|touched
DESCRIBE t PARTITION (p='old');
-- lacks: b  

ALTER TABLE t CHANGE a a bigint COMMENT 'wider' CASCADE;
DESCRIBE t PARTITION (p='old');
-- contains: wider
SELECT sum(a) FROM t;
--> 6

ALTER TABLE t CHANGE b b int;
-- error: hive.metastore.disallow.incompatible.col.type.changes=false
ALTER TABLE t ADD COLUMNS (p int);
-- error: Two columns are named p

-- Old partitions keep their format.
ALTER TABLE t SET FILEFORMAT JSONFILE;
INSERT INTO t VALUES (4, 'y', 'json');
SELECT sum(a) FROM t;
--> 10

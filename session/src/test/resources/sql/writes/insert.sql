-- formats: all

CREATE TABLE feed (id int, dt string, hr int);
INSERT INTO feed VALUES (1, 'd1', 1), (2, 'd1', 2), (3, 'd2', 1), (4, NULL, 1), (5, '', 1);
CREATE TABLE daily (id int) PARTITIONED BY (dt string, hr int);

-- NULL and the empty string are one partition, and an overwrite keeps the rows of both.
INSERT OVERWRITE TABLE daily SELECT * FROM feed;
SELECT * FROM daily;
-- differs: Hive reads a NULL partition value as a name
--> 1|d1|1
--> 2|d1|2
--> 3|d2|1
--> 4|NULL|1
--> 5|NULL|1

INSERT OVERWRITE TABLE daily PARTITION (dt='d1', hr) SELECT id * 10, hr FROM daily WHERE dt = 'd1' AND hr = 2;
INSERT OVERWRITE TABLE daily PARTITION (dt='d2', hr=1) IF NOT EXISTS SELECT 99;
INSERT OVERWRITE TABLE daily PARTITION (dt='d3', hr=1) IF NOT EXISTS SELECT 30;
INSERT INTO daily PARTITION (dt='d4', hr=1) SELECT id FROM feed WHERE id > 9;
SELECT * FROM daily WHERE dt IS NOT NULL;
--> 1|d1|1
--> 20|d1|2
--> 3|d2|1
--> 30|d3|1
SHOW PARTITIONS daily PARTITION (dt='d4');
--> dt=d4/hr=1

-- Two branches that reach one partition both land in it.
FROM feed
INSERT OVERWRITE TABLE daily PARTITION (dt='d2', hr) SELECT id, hr WHERE id = 1
INSERT OVERWRITE TABLE daily PARTITION (dt, hr) SELECT id, dt, hr WHERE id = 3;
SELECT id FROM daily WHERE dt = 'd2';
-- differs: Hive keeps the rows of one branch only
--> 1
--> 3

-- A statement that fails changes none of its targets.
FROM feed
INSERT OVERWRITE TABLE daily PARTITION (dt='d2', hr=1) SELECT id
INSERT OVERWRITE TABLE feed SELECT id, dt, hr WHERE assert_true(id < 5) IS NULL;
-- error: line 1
SELECT count(*), sum(id) FROM (SELECT id FROM feed UNION ALL SELECT id FROM daily WHERE dt = 'd2') t;
-- differs: Hive has kept the rows of one branch only
--> 7|19

SET hive.exec.max.dynamic.partitions=2;
INSERT INTO daily SELECT * FROM feed;
-- error: would write 4 partitions
SET hive.error.on.empty.partition=true;
INSERT INTO daily SELECT * FROM feed WHERE id > 9;
-- error: has no rows

-- New rows take the format of the partition that they join.
ALTER TABLE daily SET FILEFORMAT AVRO;
INSERT INTO daily PARTITION (dt='d3', hr=1) VALUES (31);
SELECT id FROM daily WHERE dt = 'd3';
-- differs: Hive fails at this
--> 30
--> 31

-- file: out/old
--| left over
INSERT OVERWRITE LOCAL DIRECTORY '${dir}/out' ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' SELECT id, dt FROM feed WHERE id IN (1, 4);
dfs -cat ${dir}/out/*;
--> 1,d1
--> 4,\N
INSERT OVERWRITE DIRECTORY '' SELECT 1;
-- error: Was a variable not set?

CREATE TABLE copy PARTITIONED BY (dt) AS SELECT dt, id FROM feed WHERE id < 4;
SELECT * FROM copy;
--> 1|d1
--> 2|d1
--> 3|d2
CREATE TABLE IF NOT EXISTS copy AS SELECT 1 AS other;
CREATE TABLE copy AS SELECT 1 AS other;
-- error: already exists
CREATE TABLE over_files LOCATION '${dir}/out' AS SELECT 1 AS n;
-- error: already holds files
CREATE TABLE failed AS SELECT id FROM feed WHERE assert_true(id < 5) IS NULL;
-- error: line 1
SHOW TABLES 'failed';

-- What a dropped external table left behind gives way, but not what a renamed one still reads.
CREATE EXTERNAL TABLE nightly AS SELECT 1 AS n;
DROP TABLE nightly;
CREATE EXTERNAL TABLE nightly AS SELECT 2 AS n;
DROP TABLE nightly;
CREATE EXTERNAL TABLE nightly PARTITIONED BY (dt) AS SELECT 3 AS n, 'd1' AS dt;
DROP TABLE nightly;
CREATE EXTERNAL TABLE nightly PARTITIONED BY (dt) AS SELECT 4 AS n, 'd1' AS dt;
SELECT * FROM nightly;
--> 4|d1
ALTER TABLE nightly RENAME TO backup;
CREATE TABLE nightly AS SELECT 5 AS n;
-- error: already holds files
SELECT * FROM backup;
--> 4|d1

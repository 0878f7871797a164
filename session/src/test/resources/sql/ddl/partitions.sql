-- modes: default

CREATE TABLE t (a int) PARTITIONED BY (region string, hour int);
INSERT INTO t VALUES (1, 'eu', 9), (2, 'eu', 10), (3, 'a/b', 11), (4, NULL, 12);
ALTER TABLE t ADD PARTITION (hour='08', region='us');
ALTER TABLE t ADD PARTITION (region='new', hour=1) PARTITION (region='us', hour=8);
-- error: already exists
ALTER TABLE t ADD PARTITION (region='us');
-- error: no value for hour
ALTER TABLE t ADD PARTITION (region='us', hour='noon');
-- error: of type int
SHOW PARTITIONS t WHERE hour > 8 ORDER BY region DESC, hour LIMIT 3;
-- ordered
--> region=__HIVE_DEFAULT_PARTITION__/hour=12
--> region=eu/hour=9
--> region=eu/hour=10

SHOW PARTITIONS t WHERE region = '__HIVE_DEFAULT_PARTITION__';
--> region=__HIVE_DEFAULT_PARTITION__/hour=12

ALTER TABLE t DROP PARTITION (hour < 10), PARTITION (region='__HIVE_DEFAULT_PARTITION__');
ALTER TABLE t PARTITION (region='eu', hour=10) RENAME TO PARTITION (region='eu', hour=10);
-- error: already exists
ALTER TABLE t PARTITION (region='eu', hour=10) RENAME TO PARTITION (region='asia', hour=3);
SELECT * FROM t;
--> 2|asia|3
--> 3|a/b|11

CREATE TABLE archive LIKE t;
ALTER TABLE archive EXCHANGE PARTITION (region='asia') WITH TABLE t;
ALTER TABLE archive RENAME TO old;
SELECT *, INPUT__FILE__NAME LIKE '%/warehouse/old/region=asia/hour=3/%' FROM old;
--> 2|asia|3|true
SHOW PARTITIONS t;
--> region=a%2Fb/hour=11

-- A new location holds for new partitions only.
ALTER TABLE t SET LOCATION '${dir}/moved';
SELECT a FROM t;
--> 3

-- file: logs/month=01/a.txt
--| 1
-- file: logs/month=02/a.txt
--| 2
CREATE EXTERNAL TABLE logs (a int) PARTITIONED BY (month int) LOCATION '${dir}/logs';
SELECT * FROM logs;
-- warning: month=1, month=2. Add them with MSCK REPAIR TABLE default.logs
MSCK REPAIR TABLE logs;
-- contains: Repair: Added partition to metastore logs:month=1
SELECT * FROM logs WHERE month = 1;
--> 1|1
dfs -rm -r ${dir}/logs/month=02;
-- differs: Hive prints its message as a row
MSCK REPAIR TABLE logs SYNC PARTITIONS;
-- contains: Repair: Dropped partition from metastore logs:month=2

-- file: logs/month=3/a.txt
--| 3
ALTER TABLE logs SET TBLPROPERTIES ('discover.partitions'='true');
SELECT * FROM logs;
-- differs: Hive finds the new partition only later
--> 1|1
--> 3|3

-- A key that a column list leaves out is NULL, and a session can name the partition that such rows go to.
SET hive.exec.default.partition.name=unknown;
INSERT INTO t (a, hour) VALUES (5, 1);
SELECT a FROM t WHERE region = 'unknown';
--> 5

-- Every way of making a partition spells its values alike.
CREATE TABLE typed (a int) PARTITIONED BY (b boolean, d decimal(4,2), f double, s timestamp, c char(3));
INSERT INTO typed VALUES (1, true, 1.5, 2, '2020-01-02 03:04:05.10', 'x');
INSERT INTO typed PARTITION (b='TRUE', d='1.500', f='2', s='2020-01-02 03:04:05.1', c='x ') VALUES (2);
ALTER TABLE typed ADD IF NOT EXISTS PARTITION (b=true, d=01.5, f=2.0, s='2020-01-02 03:04:05.100', c='x');
SHOW PARTITIONS typed;
-- differs: Hive drops the zeros at the end of a decimal
--> b=true/d=1.50/f=2.0/s=2020-01-02 03%3A04%3A05.1/c=x

LOAD DATA LOCAL INPATH '${dir}/logs/month=3/a.txt' INTO TABLE t PARTITION (region='eu');
-- error: no value for hour
ALTER TABLE logs UNSET TBLPROPERTIES ('discover.partitions', 'other');
-- error: There is no property other
ALTER TABLE logs UNSET TBLPROPERTIES IF EXISTS ('discover.partitions', 'other');
SHOW TBLPROPERTIES logs ('discover.partitions');
-- contains: does not have property

-- file: a.txt
--| 1,pear,true
--| 2,fig,false
--| 2,\\N,true
-- file: b.txt
--| 7,plum,true

CREATE TABLE Table1 (n int, s string COMMENT 'fruit', b boolean, tags array<int>) PARTITIONED BY (ds string, hr int)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '${dir}/a.txt' INTO TABLE Table1 PARTITION (ds='2008-04-09', hr=11);
LOAD DATA LOCAL INPATH '${dir}/b.txt' INTO TABLE Table1 PARTITION (ds='2008-04-09', hr=12);
LOAD DATA LOCAL INPATH '${dir}/b.txt' INTO TABLE Table1 PARTITION (ds='2008-04-10', hr=11);

ANALYZE TABLE Table1 PARTITION(ds='2008-04-09', hr=11) COMPUTE STATISTICS NOSCAN;
DESCRIBE EXTENDED Table1 PARTITION(ds='2008-04-09', hr=11);
-- contains: numFiles=1
-- contains: totalSize=34
-- lacks: numRows

ANALYZE TABLE Table1 PARTITION(ds='2008-04-09', hr=11) COMPUTE STATISTICS;
DESCRIBE EXTENDED Table1 PARTITION(ds='2008-04-09', hr=11);
-- contains: numRows=3
-- contains: rawDataSize=31
DESCRIBE EXTENDED Table1;
-- contains: numFiles=3
-- lacks: numRows

ANALYZE TABLE Table1 PARTITION(ds='2008-04-09', hr) COMPUTE STATISTICS;
EXPLAIN SELECT count(*) FROM Table1;
-- contains: files: 1
ANALYZE TABLE Table1 PARTITION(ds, hr) COMPUTE STATISTICS;
DESCRIBE EXTENDED Table1;
-- contains: numRows=5
-- contains: numPartitions=3

DESCRIBE FORMATTED Table1 s;
-- warning: no statistics for 3 of 3 files
-- contains: data_type           |string
-- lacks: plum

ANALYZE TABLE Table1 COMPUTE STATISTICS FOR COLUMNS s, b;
DESCRIBE FORMATTED Table1 s;
-- differs: Hive keeps no bounds of strings
-- ordered
--> col_name            |s
--> data_type           |string
--> min                 |fig
--> max                 |plum
--> num_nulls           |1
--> distinct_count      |3
--> avg_col_len         |3.75
--> max_col_len         |4
--> num_trues           |
--> num_falses          |
--> comment             |fruit
--> histogram           |[fig, fig]: 1, [pear, pear]: 1, [plum, plum]: 2
--> most_frequent       |plum: 2, fig: 1, pear: 1
--> COLUMN_STATS_ACCURATE|true
DESCRIBE FORMATTED Table1 PARTITION (ds='2008-04-09', hr=11) b;
-- contains: num_trues           |2
-- contains: num_falses          |1

-- A figure that is typed in never becomes an answer.
ALTER TABLE Table1 PARTITION (ds='2008-04-09', hr=11) UPDATE STATISTICS SET ('numRows'='1000');
-- warning: changes nothing
ALTER TABLE Table1 SET TBLPROPERTIES ('numRows'='1000');
SELECT count(*) FROM Table1;
--> 5

ANALYZE TABLE Table1 COMPUTE STATISTICS FOR COLUMNS;
ALTER TABLE Table1 DROP STATISTICS FOR COLUMNS s;
-- differs: Hive fails at this
EXPLAIN SELECT max(s) FROM Table1;
-- contains: TableScan
EXPLAIN SELECT max(n) FROM Table1;
-- lacks: TableScan

ANALYZE TABLE Table1 PARTITION(ds='2020-01-01') COMPUTE STATISTICS;
-- error: has no partition
ANALYZE TABLE Table1 PARTITION(day) COMPUTE STATISTICS;
-- error: day is not a partition key
ANALYZE TABLE Table1 COMPUTE STATISTICS FOR COLUMNS tags;
-- error: array<int>
ANALYZE TABLE Table1 COMPUTE STATISTICS FOR COLUMNS ds;
-- error: partition key
ANALYZE TABLE Table1 COMPUTE STATISTICS CACHE METADATA;
-- warning: only ORC and Parquet files have footers
CREATE VIEW v AS SELECT n FROM Table1;
ANALYZE TABLE v COMPUTE STATISTICS;
-- error: is a view

-- Footers give row counts with no scan.
SET hive.stats.autogather=false;
CREATE TABLE as_orc STORED AS ORC AS SELECT n, s FROM Table1;
CREATE TABLE as_parquet STORED AS PARQUET AS SELECT n, s FROM Table1;
DESCRIBE EXTENDED as_orc;
-- lacks: numRows
ANALYZE TABLE as_orc COMPUTE STATISTICS NOSCAN;
DESCRIBE EXTENDED as_orc;
-- contains: numRows=5
-- lacks: rawDataSize
ANALYZE TABLE as_orc COMPUTE STATISTICS;
DESCRIBE EXTENDED as_orc;
-- contains: rawDataSize=55
ANALYZE TABLE as_parquet COMPUTE STATISTICS CACHE METADATA;
DESCRIBE FORMATTED as_parquet;
-- contains: numRows
SELECT count(*) FROM as_parquet a JOIN as_orc b ON a.n = b.n;
--> 9

CREATE TABLE years (id int, period string);
INSERT INTO years
SELECT pos, IF(pos % 100 = 7, NULL, CAST(1000 + pos * 37 % 1000 AS string)) FROM (SELECT posexplode(split(space(999), ' '))) t;

SELECT id, period FROM years ORDER BY period NULLS LAST LIMIT 3;
-- ordered
--> 0|1000
--> 973|1001
--> 946|1002
SELECT id, period FROM years ORDER BY period NULLS FIRST, id DESC LIMIT 9, 3;
-- ordered
--> 7|NULL
--> 0|1000
--> 973|1001
SELECT id FROM years ORDER BY id % 3 DESC, id DESC LIMIT 2;
-- ordered
--> 998
--> 995
SELECT id FROM years ORDER BY id LIMIT 0;
SELECT id FROM years LIMIT 2;
-- ordered
--> 0
--> 1
SELECT count(*) FROM (SELECT id FROM years WHERE id % 2 = 0 LIMIT 77) t;
--> 77

EXPLAIN CREATE TABLE first AS SELECT * FROM years ORDER BY period LIMIT 10;
-- contains: Top N Key Operator
-- contains: Stage-0 depends on stages: Stage-1
-- lacks: Stage-2
EXPLAIN CREATE TABLE first AS SELECT * FROM years SORT BY period LIMIT 10;
-- contains: Stage-2 depends on stages: Stage-1
-- lacks: Stage-3
EXPLAIN CREATE TABLE sorted AS SELECT * FROM years SORT BY period;
-- contains: reducers: 1
-- lacks: Stage-2

SET hive.exec.reducers.bytes.per.reducer=3000;
EXPLAIN SELECT * FROM years SORT BY period;
-- contains: reducers: 3

SET mapred.reduce.tasks=20;
SELECT id FROM years SORT BY period NULLS LAST LIMIT 3;
-- differs: Hive fails at this
-- ordered
--> 0
--> 973
--> 946

-- Each reducer writes one file, which is sorted.
CREATE TABLE sorted AS SELECT * FROM years SORT BY id DESC;
SELECT count(DISTINCT file), count(*), count(IF(id > earlier, 1, NULL))
FROM (
  SELECT input__file__name AS file, id, lag(id) OVER (PARTITION BY input__file__name ORDER BY block__offset__inside__file) AS earlier
  FROM sorted) t;
--> 20|1000|0

-- No key is in two files.
SET mapreduce.job.reduces=3;
CREATE TABLE spread AS SELECT id % 50 AS k FROM years DISTRIBUTE BY k;
SELECT count(DISTINCT input__file__name), count(DISTINCT k, input__file__name) FROM spread;
--> 3|50

SET mapreduce.job.reduces=1;
SELECT 2 - id AS k FROM years WHERE id < 3 CLUSTER BY k;
-- ordered
--> 0
--> 1
--> 2

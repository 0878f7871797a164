-- modes: default, single, serialized

-- Too many values to count one by one: 6,000 ids, and a name of which one value is frequent.
SET mapreduce.input.fileinputformat.split.maxsize=20000;
CREATE TABLE wide AS
SELECT n AS id, if(n % 3 = 0, 'common', concat('n', n)) AS name FROM (SELECT posexplode(split(space(5999), ' ')) AS (n, blank)) t;
ANALYZE TABLE wide COMPUTE STATISTICS FOR COLUMNS id, name;

EXPLAIN SELECT count(id), min(id), max(name) FROM wide;
-- lacks: TableScan
SELECT count(id), min(id), max(id), min(name), max(name) FROM wide;
--> 6000|0|5999|common|n998

-- Sketches never answer a function that is exact by name.
EXPLAIN SELECT count(DISTINCT id) FROM wide;
-- contains: TableScan
EXPLAIN SELECT percentile(id, 0.5) FROM wide;
-- contains: TableScan
EXPLAIN SELECT name, count(*) FROM wide GROUP BY name;
-- contains: TableScan
SELECT count(DISTINCT id), percentile(id, 0.5) FROM wide;
-- differs: Hive fails at this
--> 6000|2999.5

EXPLAIN SELECT approx_count_distinct(id), percentile_approx(id, 0.5) FROM wide;
-- lacks: TableScan
SELECT abs(approx_count_distinct(id) - 6000) < 400, abs(percentile_approx(id, 0.5) - 3000) < 100 FROM wide;
-- differs: Hive fails at this
--> true|true

DESCRIBE FORMATTED wide name;
-- contains: max_col_len         |6
-- contains: most_frequent       |common: ~

INSERT INTO wide SELECT id + 6000, name FROM wide;
SELECT abs(approx_count_distinct(id) - 12000) < 800, abs(percentile_approx(id, 0.5) - 6000) < 200 FROM wide;
-- differs: Hive fails at this
--> true|true

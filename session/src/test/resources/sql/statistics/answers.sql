-- formats: all

CREATE TABLE users (id bigint, age int, app string, score double, price decimal(20,2), joined date, ok boolean, tags array<string>)
PARTITIONED BY (ds string);
INSERT INTO users VALUES
  (1, 20, 'mail', 1.5, 123456789012345678.25, '2024-01-01', true, array('a'), 'd1'),
  (2, 30, 'mail', -0.5, -1.00, '2024-01-02', false, NULL, 'd1'),
  (3, NULL, 'maps', NULL, NULL, NULL, NULL, NULL, 'd1'),
  (4, 30, 'mail', 2.5, 3.50, '2023-12-31', true, array('b'), 'd2'),
  (5, 50, NULL, 2.5, 3.50, '2024-01-01', true, NULL, 'd2'),
  (6, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'd3');
-- differs: Hive fails at this

-- A write leaves row counts behind, and no more.
EXPLAIN SELECT count(*), count(1) FROM users WHERE ds <> 'd2';
-- lacks: TableScan
SELECT count(*), count(1) FROM users WHERE ds <> 'd2';
--> 4|4
SELECT ds, count(*) FROM users GROUP BY ds;
--> d1|3
--> d2|2
--> d3|1
EXPLAIN SELECT max(age) FROM users;
-- contains: TableScan

ANALYZE TABLE default.users PARTITION (ds) COMPUTE STATISTICS FOR COLUMNS;

EXPLAIN SELECT count(*), count(age), min(age), max(app), count(DISTINCT app), percentile(age, 0.5) FROM users;
-- lacks: TableScan
SELECT count(*), count(age), min(age), max(app), count(DISTINCT app), percentile(age, 0.5) FROM users;
--> 6|4|20|maps|2|30.0
SELECT min(score), max(price), min(price), min(joined), max(ok), count(DISTINCT score), percentile(age, array(0, 0.9)) FROM users;
--> -0.5|123456789012345678.25|-1.00|2023-12-31|true|3|[20.0,44.0]
SELECT ds, count(*), count(age), min(age), max(id), count(DISTINCT age), approx_count_distinct(app) FROM users GROUP BY ds;
--> d1|3|2|20|3|2|2
--> d2|2|2|30|5|2|1
--> d3|1|0|NULL|6|0|0

EXPLAIN SELECT app, count(*) AS n FROM users GROUP BY app ORDER BY n DESC LIMIT 2;
-- lacks: TableScan
SELECT app, count(*) AS n FROM users GROUP BY app ORDER BY n DESC LIMIT 2;
-- ordered
--> mail|3
--> NULL|2

-- Any expression over one column of few values is answered from its frequencies.
EXPLAIN SELECT age DIV 25, count(*) FROM users WHERE age > 20 OR ds = 'd3' GROUP BY age DIV 25;
-- lacks: TableScan
SELECT age DIV 25, count(*) FROM users WHERE age > 20 OR ds = 'd3' GROUP BY age DIV 25;
--> 1|2
--> 2|1
--> NULL|1
SELECT DISTINCT upper(app) FROM users WHERE ds = 'd1';
--> MAIL
--> MAPS
SELECT count(*), max(age) FROM users WHERE age > 99;
--> 0|NULL
SELECT count(nvl(age, 0)), min(-age), count(NULL) FROM users;
--> 6|-50|0

-- Figures of single columns say nothing of two together, of a sum, or of a nested column.
EXPLAIN SELECT max(age) FROM users WHERE app = 'mail';
-- contains: TableScan
SELECT max(age) FROM users WHERE app = 'mail';
--> 30
SELECT count(DISTINCT age, app), sum(age), count(tags), count(DISTINCT input__file__name) FROM users;
--> 2|130|2|3
EXPLAIN SELECT count(*) FROM users WHERE rand() < 0.5;
-- contains: TableScan

-- A new file is read, and the others are not.
INSERT INTO users PARTITION (ds='d2') (id, age, app) VALUES (7, 10, 'news'), (8, 30, 'mail');
EXPLAIN SELECT min(age), count(DISTINCT app) FROM users;
-- contains: files: 1
SELECT count(*), count(age), min(age), count(DISTINCT app), percentile(age, 0.2), approx_count_distinct(app) FROM users;
--> 8|6|10|3|20.0|3
SELECT app, count(*) FROM users GROUP BY app;
--> mail|4
--> maps|1
--> news|1
--> NULL|2

SET hive.compute.query.using.stats=false;
EXPLAIN SELECT count(*) FROM users;
-- contains: files: 4
SELECT count(*) FROM users;
--> 8

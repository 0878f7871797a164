-- modes: default

CREATE TABLE t (a int);
INSERT INTO t VALUES (1), (2);
CREATE DATABASE other;
CREATE VIEW other.v (n) AS SELECT * FROM t WHERE a > 1;
ALTER TABLE t ADD COLUMNS (b int);
USE other;
SELECT * FROM v;
--> 2
SHOW VIEWS;
--> v
USE default;

CREATE OR REPLACE VIEW other.v AS SELECT a * 10 AS n FROM t;
CREATE VIEW w AS SELECT max(n) AS n FROM other.v;
SELECT n FROM w;
--> 20
ALTER VIEW other.v AS SELECT n FROM w;
-- error: defined by itself
ALTER TABLE w RENAME TO x;
-- error: Use ALTER VIEW
CREATE OR REPLACE VIEW t AS SELECT 1;
-- error: not a plain view
CREATE TEMPORARY TABLE scratch (a int);
CREATE VIEW bad AS SELECT a FROM scratch;
-- error: temporary table

CREATE MATERIALIZED VIEW total STORED AS TEXTFILE AS SELECT sum(a) AS s FROM t;
-- differs: Hive fails at this
INSERT INTO t VALUES (4, 0);
SELECT s FROM total;
--> 3
ALTER MATERIALIZED VIEW total REBUILD;
SELECT s FROM total;
--> 7
DROP TABLE t;
-- error: Drop the materialized view first
DROP MATERIALIZED VIEW total;

CREATE TEMPORARY MACRO twice (x int) x * 2;
SELECT twice(max(a)) FROM t;
--> 8
CREATE TEMPORARY MACRO bad (x int) y;
-- error: y
DROP TEMPORARY MACRO twice;
SELECT twice(1);
-- error: no function twice

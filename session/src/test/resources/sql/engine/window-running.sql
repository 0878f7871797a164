-- Running aggregates, each held against a join that spells out its frame. A partition spans many small batches.
CREATE TABLE t AS
SELECT pos n, if(pos < 90, 0, pos % 4) part, pos div 7 AS step, if(pos % 5 = 0, NULL, pos * 37 % 101 - 50) v
FROM (SELECT posexplode(split(space(119), ' '))) p;

CREATE VIEW by_rows AS
SELECT n, count(v) OVER w c, sum(v) OVER w s, avg(v) OVER w a, sum(v / 4) OVER w f, min(v) OVER w lo, max(v / 4) OVER w hi,
  max(cast(v AS string)) OVER w word
FROM t WINDOW w AS (PARTITION BY part ORDER BY n ROWS UNBOUNDED PRECEDING);
SELECT count(*) FROM (
  SELECT * FROM by_rows INTERSECT
  SELECT a.n, count(b.v), sum(b.v), avg(b.v), sum(b.v / 4), min(b.v), max(b.v / 4), max(cast(b.v AS string))
  FROM t a JOIN t b ON a.part = b.part AND b.n <= a.n GROUP BY a.n) same;
--> 120

-- Peers belong to the frame.
SELECT count(*) FROM (
  SELECT n, sum(v) OVER w, min(v) OVER w, rank() OVER w FROM t WINDOW w AS (PARTITION BY part ORDER BY step) INTERSECT
  SELECT a.n, sum(b.v), min(b.v), 1 + count(if(b.step < a.step, 1, NULL))
  FROM t a JOIN t b ON a.part = b.part AND b.step <= a.step GROUP BY a.n) same;
--> 120

-- Frames that end before their row are empty at first, and those that end after it reach into later batches.
SELECT count(*) FROM (
  SELECT n, count(*) OVER (ORDER BY n ROWS BETWEEN UNBOUNDED PRECEDING AND 9 PRECEDING),
    sum(v) OVER (ORDER BY n ROWS BETWEEN UNBOUNDED PRECEDING AND 9 PRECEDING),
    max(v) OVER (ORDER BY n RANGE BETWEEN UNBOUNDED PRECEDING AND 9 FOLLOWING)
  FROM t INTERSECT
  SELECT a.n, count(if(b.n <= a.n - 9, 1, NULL)), sum(if(b.n <= a.n - 9, b.v, NULL)), max(b.v)
  FROM t a JOIN t b ON b.n <= a.n + 9 GROUP BY a.n) same;
--> 120

-- Totals that pass 64 bits and come back, or pass the type's digits.
CREATE TABLE big (n int, d decimal(38,0), x double);
INSERT INTO big VALUES (1, 9000000000000000000BD, NULL), (2, 9000000000000000000BD, 2), (3, NULL, cast('NaN' AS double)),
  (4, -27000000000000000000BD, 1), (5, 99999999999999999999999999999999999999BD, 3), (6, 9000000000000000001BD, NULL);
SET skep.overflow=hive;
SELECT n, sum(d) OVER w, min(d) OVER w, max(d) OVER w, min(x) OVER w, max(x) OVER w FROM big WINDOW w AS (ORDER BY n);
-- differs: Hive does not take NaN for the greatest value
--> 1|9000000000000000000|9000000000000000000|9000000000000000000|NULL|NULL
--> 2|18000000000000000000|9000000000000000000|9000000000000000000|2.0|2.0
--> 3|18000000000000000000|9000000000000000000|9000000000000000000|2.0|NaN
--> 4|-9000000000000000000|-27000000000000000000|9000000000000000000|1.0|NaN
--> 5|99999999999999999990999999999999999999|-27000000000000000000|99999999999999999999999999999999999999|1.0|NaN
--> 6|NULL|-27000000000000000000|99999999999999999999999999999999999999|1.0|NaN
SET skep.overflow=error;

-- A window with nothing to sort by takes filtered batches as they come.
SELECT n, first_value(part) OVER () FROM t WHERE n % 40 = 3 AND n < 90;
--> 3|0
--> 43|0
--> 83|0

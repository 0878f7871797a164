CREATE TABLE n (g int, k int, b bigint, d decimal(38,0));
INSERT INTO n VALUES
  (1, 1, 9223372036854775807, 99999999999999999999999999999999999999),
  (1, 2, 9223372036854775806, 99999999999999999999999999999999999998),
  (1, 3, 9223372036854775805, 99999999999999999999999999999999999997),
  (2, 4, -9223372036854775807, -99999999999999999999999999999999999999),
  (2, 5, -9223372036854775806, -99999999999999999999999999999999999998),
  (2, 6, -9223372036854775805, -99999999999999999999999999999999999997),
  (3, 7, 5, 5);

SELECT sum(b) FROM n WHERE g = 1;
-- error: Overflow in sum(b): 27670116110564327418 does not fit the type bigint
SELECT g, sum(b) FROM n GROUP BY g;
-- error: Write sum(CAST(b AS decimal(38,0))).
SELECT sum(CAST(b AS decimal(38,0))) FROM n WHERE g = 1;
--> 27670116110564327418
SELECT sum(d) FROM n WHERE g = 2;
-- error: -299999999999999999999999999999999999994 does not fit the type decimal(38,0)
SELECT sum(DISTINCT b) FROM n WHERE g = 1;
-- error: Overflow in sum(b)
SELECT count(DISTINCT k), sum(b) FROM n WHERE g = 1;
-- error: Overflow in sum(b)
SELECT g, sum(b) FROM n GROUP BY g WITH ROLLUP;
-- error: Overflow in sum(b)
SELECT sum(b) OVER (ORDER BY k) FROM n;
-- error: Overflow in sum(b)
SELECT sum(b) OVER (PARTITION BY g) FROM n;
-- error: Overflow in sum(b)
SELECT sum(d) OVER (ORDER BY k ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM n;
-- error: Overflow in sum(d)

-- Only the result has to fit, and nothing on the way to it.
SELECT sum(b), sum(d), sum(DISTINCT d), count(DISTINCT g) FROM n;
-- differs: Hive has NULL if the sum overflows on the way
--> 5|5|5|3
SELECT avg(d) FROM n WHERE g = 1;
-- differs: Hive has NULL if the sum overflows on the way
--> 99999999999999999999999999999999999998
SELECT DISTINCT sum(b) OVER (), sum(d) OVER (ORDER BY k ROWS BETWEEN 9 PRECEDING AND 9 FOLLOWING) FROM n;
-- differs: Hive fails at this
--> 5|5
SELECT DISTINCT sum(b) OVER (ORDER BY g = 3), sum(d) OVER (ORDER BY g = 3) FROM n;
-- differs: Hive has NULL if the sum overflows on the way
--> 0|0
--> 5|5
SELECT sum(b) OVER (ORDER BY k ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) FROM n WHERE k < 3;
--> NULL
--> 9223372036854775807
SELECT g, sum(b) FROM n GROUP BY g HAVING count(*) = 1;
--> 3|5

ANALYZE TABLE n COMPUTE STATISTICS FOR COLUMNS;
SELECT sum(DISTINCT b) FROM n WHERE b > 5;
-- error: Overflow in sum(b)

SET skep.overflow=hive;
SELECT sum(b), sum(d), avg(d) FROM n WHERE g = 1;
--> 9223372036854775802|NULL|NULL

-- A random value is drawn once for each row, wherever the plan reads it again.
CREATE TABLE numbers AS SELECT n FROM (SELECT posexplode(split(space(399), ' ')) AS (n, blank)) t;
CREATE TABLE salts AS SELECT concat(n % 8, '_', n DIV 8) AS salted FROM numbers WHERE n < 80;
CREATE TABLE digits AS SELECT n AS digit FROM numbers WHERE n < 10;

-- Salted joins: whatever a row draws, it has exactly one partner.
SELECT count(*) FROM numbers JOIN salts ON concat(n % 8, '_', floor(rand() * 10)) = salted;
--> 400
SELECT count(*), count(salted) FROM numbers LEFT JOIN salts ON concat(n % 8, '_', floor(rand() * 10)) = salted;
--> 400|400
SELECT count(n), count(n + length(salted)) FROM salts FULL JOIN numbers ON concat(n % 8, '_', floor(rand() * 10)) = salted;
--> 400|400
SELECT count(*) FROM numbers LEFT SEMI JOIN salts ON concat(n % 8, '_', floor(rand() * 10)) = salted;
--> 400
SELECT count(*) FROM numbers LEFT ANTI JOIN salts ON concat(n % 8, '_', floor(rand() * 10)) = salted;
-- differs: Hive fails at this
--> 0
SELECT count(*) FROM numbers JOIN digits ON digit * 10 + floor(rand() * 10) = n;
--> 10
SELECT count(*), count(b.n) FROM numbers a LEFT JOIN numbers b ON if(a.n < 100, concat('none', uuid()), a.n) = concat(b.n, '');
--> 400|300
SELECT count(*), count(if(b.digit = c.digit, 1, NULL))
FROM UNIQUEJOIN PRESERVE numbers a (a.n * 0 + floor(rand() * 10)), digits b (b.digit), digits c (c.digit);
--> 400|400

-- The left side of IN, ANY and ALL.
SELECT count(*) FROM numbers WHERE CAST(rand() * 10 AS int) IN (SELECT digit FROM digits);
-- differs: Hive draws the random value more than once
--> 400
SELECT count(*) FROM numbers WHERE if(rand() < 0.5, NULL, n % 10) NOT IN (SELECT digit FROM digits);
-- differs: Hive draws the random value more than once
--> 0
SELECT count(*) FROM numbers WHERE (if(rand() < 0.5, NULL, n % 10), 0) NOT IN (SELECT digit, 0 FROM digits);
-- differs: Hive fails at this
--> 0
SELECT count(*) FROM numbers WHERE if(rand() < 0.5, NULL, n) < ALL (SELECT -digit FROM digits);
--> 0
SELECT count(*) FROM numbers WHERE CAST(rand() * 10 AS int) IN (SELECT digit FROM digits WHERE digit < n + 10);
--> 400
SELECT count(*) FROM numbers WHERE if(rand() < 0.5, 'a', '__HIVE_DEFAULT_PARTITION__') IN ('a', '__HIVE_DEFAULT_PARTITION__');
--> 400

-- Subtotals add up to the total.
SELECT sum(if(k IS NULL, -total, total)), sum(if(k IS NULL, -rows_drawn, rows_drawn))
FROM (SELECT n % 4 AS k, sum(floor(rand() * 1000000)) AS total, count(if(rand() < 0.5, 1, NULL)) AS rows_drawn
      FROM numbers GROUP BY ROLLUP (n % 4)) t;
--> 0|0

-- An alias means the selected value.
SELECT max(r) < 0.5 FROM (SELECT n, rand() AS r FROM numbers GROUP BY n HAVING r < 0.5) t;
-- differs: Hive fails at this
--> true
SELECT max(r) < 0.5, count(if(r = other, 1, NULL))
FROM (SELECT rand() * count(*) AS r, rand() * count(*) AS other FROM numbers GROUP BY n HAVING r < 0.5 AND other < 2) t;
-- differs: Hive fails at this
--> true|0
SELECT count(*) FROM (
  SELECT place, rank() OVER (ORDER BY r) AS again
  FROM (SELECT rand() AS r, rank() OVER (ORDER BY r) AS place FROM numbers GROUP BY n) ranked) t
WHERE place = again;
-- differs: Hive fails at this
--> 400
SELECT max(r) < 0.5 FROM (SELECT rand() AS r, row_number() OVER () AS place FROM numbers QUALIFY r < 0.5) t;
--> true
SELECT sum(c), count(*) FROM (SELECT floor(rand() * 3) AS k, count(*) AS c FROM numbers GROUP BY floor(rand() * 3) HAVING k < 3) t;
--> 400|3
SELECT rand() + n FROM numbers GROUP BY n % 2 HAVING count(*) > 0;
-- error: The column n is neither in GROUP BY nor inside an aggregate

-- Calls over one window see one order.
SELECT count(*) FROM (SELECT row_number() OVER w AS a, rank() OVER w AS b FROM numbers WINDOW w AS (ORDER BY rand())) t WHERE a = b;
--> 400

-- A macro with a random body stays random, however long its argument is.
CREATE TEMPORARY MACRO jittered(x double) x + rand();
WITH drawn AS (SELECT jittered(n + n + n + n + n + n + n + n + n + n + n + n + n + n) AS r FROM numbers)
SELECT count(*) FROM drawn a JOIN drawn b ON a.r = b.r;
-- differs: Hive draws the random value more than once
--> 400

-- Subqueries in FROM, WITH, views and multi-inserts.
SELECT count(*) FROM (SELECT named_struct('a', rand()) AS s, uuid() AS u FROM numbers) t WHERE s.a = s.a AND u = u;
--> 400
WITH drawn AS (SELECT n, uuid() AS u FROM numbers) SELECT count(*) FROM drawn a JOIN drawn b ON a.u = b.u;
-- differs: Hive draws the random value more than once
--> 400
CREATE VIEW drawn AS SELECT n, rand() AS r FROM numbers;
SELECT count(*) FROM drawn WHERE r < 0.5 OR r >= 0.5;
--> 400
SELECT count(DISTINCT r) FROM drawn LATERAL VIEW explode(array(1, 2, 3)) copies AS copy;
--> 400
SELECT count(DISTINCT r) FROM drawn CROSS JOIN digits;
--> 400
SELECT count(*) FROM (SELECT r, sum(r) OVER (PARTITION BY n) AS total FROM drawn) t WHERE r = total;
-- differs: Hive draws the random value more than once
--> 400
SELECT count(*) FROM (SELECT r * 10 AS x FROM drawn) t JOIN digits ON x >= digit AND x < digit + 1;
--> 400
SELECT max(r) < 0.2 FROM (SELECT rand() AS r FROM numbers ORDER BY r LIMIT 5) t;
-- differs: Hive draws the random value more than once
--> true
SELECT count(*) FROM (SELECT n FROM numbers DISTRIBUTE BY rand() SORT BY rand()) t;
--> 400
CREATE TABLE low (r double CHECK (r < 0.5));
CREATE TABLE high (r double) PARTITIONED BY (copy double);
FROM drawn INSERT INTO low SELECT r WHERE r < 0.5 INSERT INTO high PARTITION (copy) SELECT r, floor(r * 4) WHERE r >= 0.5;
SELECT count(*) FROM (SELECT r FROM low UNION ALL SELECT r FROM high WHERE copy = floor(r * 4)) t;
--> 400

-- MERGE finds matched and unmatched rows with two joins, which a random subquery would make disagree.
MERGE INTO digits USING numbers ON digit = n AND digit < (SELECT floor(rand() * 10))
WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (n);
-- error: must give the same answer each time
MERGE INTO digits USING numbers ON digit = n AND n + floor(rand() * 2) IN (SELECT digit FROM digits)
WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (n);
-- error: must give the same answer each time

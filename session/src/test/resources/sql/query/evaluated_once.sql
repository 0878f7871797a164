-- A value that a construct mentions several times is drawn once a row.
CREATE TABLE numbers AS SELECT n FROM (SELECT posexplode(split(space(399), ' ')) AS (n, blank)) t;

SELECT count(*) FROM numbers WHERE nullif(CAST(2 * rand() AS int), 1) = 1;
--> 0
SELECT typeof(nullif(CAST(2 * rand() AS int), '1'));
-- differs: Hive fails at this
--> int
SELECT count(*) FROM numbers WHERE CASE CAST(2 * rand() AS int) WHEN 0 THEN true WHEN 1 THEN true END;
-- differs: Hive draws the random value more than once
--> 400
SELECT count(*) FROM numbers WHERE rand() BETWEEN 0.6 AND 0.4;
--> 0
SELECT count(*) FROM numbers WHERE CAST(2 * rand() AS int) IN (0, n - n + 1);
--> 400
SELECT count(*) FROM numbers WHERE (CAST(2 * rand() AS int), 1) IN ((0, 1), (1, 1));
--> 400
SELECT count(*) FROM numbers WHERE (CAST(2 * rand() AS int), 0) < (1, 1);
-- differs: Hive fails at this
--> 400
SELECT count(*) FROM numbers WHERE if(rand() < 0.5, 'a', 'b') LIKE ANY ('a', 'b');
--> 400
CREATE TEMPORARY MACRO difference(x double) x - x;
SELECT count(*) FROM numbers WHERE difference(rand()) = 0;
--> 400

-- The rest of the construct means what it always does.
SELECT rand() BETWEEN 2 AND NULL, rand() BETWEEN -1 AND NULL;
--> false|NULL
SELECT count(CASE CAST(rand() AS int) WHEN 0 THEN n ELSE CAST(assert_true(n < 0) AS int) END) FROM numbers;
--> 400

-- With many sets of DISTINCT arguments, sets share columns.
SELECT count(DISTINCT n % 2), count(DISTINCT n % 3), count(DISTINCT n % 4), count(DISTINCT n % 5), sum(DISTINCT n % 6),
       count(DISTINCT n % 2, n % 3), count(DISTINCT concat('s', n % 7)), max(DISTINCT n), count(DISTINCT nullif(n % 8, 0)),
       count(DISTINCT n % 3, concat('s', n % 4)), count(*)
FROM numbers;
--> 2|3|4|5|15|6|7|399|7|12|400

-- modes: default, parallel, unoptimized, serialized

-- These tables have too many pairs to test each, so keys and bounds that can fail are still used to find partners.
CREATE TABLE a AS
SELECT pos AS id, if(pos < 2000, 'good', 'bad') AS kind, if(pos < 2000, pos, 2147483647) AS x,
    if(pos < 2000, pos, 9223372036854775807) AS big
FROM (SELECT posexplode(split(space(2999), ' '))) numbers;
CREATE TABLE b AS
SELECT pos AS id, if(pos < 2000, 'good', 'worse') AS kind, if(pos < 2000, pos, -2147483648) AS y
FROM (SELECT posexplode(split(space(2999), ' '))) numbers;

SELECT count(*) FROM a JOIN b ON a.kind = b.kind AND x + 1 = y;
--> 1999
EXPLAIN SELECT count(*) FROM a JOIN b ON a.kind = b.kind AND x + 1 = y;
-- contains: $saturated_sum
SELECT count(*) FROM a JOIN b ON a.kind = b.kind AND y > big - 2 AND y < big + 2;
--> 5998
SELECT count(*) FROM a JOIN b ON a.kind = b.kind AND x * 2 = y * 3;
--> 667
SELECT count(*), count(a.id), count(b.id) FROM a FULL JOIN b ON a.kind = b.kind AND CAST(big AS int) = y * 2;
--> 5000|3000|3000
SELECT count(b.id) FROM a LEFT JOIN b ON a.kind = 'good' AND x * 2 = y;
--> 1000
SELECT count(*) FROM b WHERE EXISTS (SELECT 1 FROM a WHERE a.kind = b.kind AND x * 2 = y);
--> 1000
SELECT count(*) FROM a JOIN b ON a.id = b.id AND x * 2 = y;
-- error: Overflow in x * 2

-- Totals are not taken before a join that drops rows for which their argument fails.
CREATE TABLE names AS SELECT 'good' AS kind, 'Good' AS name;
SELECT name, sum(x * 2) FROM a JOIN names ON a.kind = names.kind GROUP BY name;
--> Good|3998000
SELECT name, sum(big) FROM a JOIN names ON a.kind = names.kind GROUP BY name;
--> Good|1999000
INSERT INTO names VALUES ('bad', 'Bad');
SELECT name, sum(big) FROM a JOIN names ON a.kind = names.kind GROUP BY name;
-- error: Overflow in sum(big)

-- A difference that is only compared with a constant is exact for any row, so its totals are taken first.
DELETE FROM names WHERE kind = 'bad';
SELECT name, sum(if(-5 - big >= -14, 1, 0)) FROM a JOIN names ON a.kind = names.kind GROUP BY name;
--> Good|10
EXPLAIN SELECT name, sum(if(-5 - big >= -14, 1, 0)) FROM a JOIN names ON a.kind = names.kind GROUP BY name;
-- contains: $saturated_difference

-- The guard of these keys can be tested only on pairs.
SELECT count(*) FROM a JOIN b ON a.id + 0L < least(b.id, 2000) AND x * 2 = y;
--> 999
SELECT count(*) FROM a JOIN b ON a.id + 0L < least(b.id, 2000) AND x * 2 + 1 = y;
--> 1000
SELECT count(*) FROM a JOIN b ON a.id + 0L <= least(b.id, 1999) AND CAST(big AS int) = y;
--> 2000
SELECT count(*) FROM a JOIN b ON a.id + 0L < least(b.id, 2000) AND big * -2 = 0L - y;
--> 999

-- The key -0.0 has a partner, although it equals 0.0.
CREATE TABLE zeros AS SELECT id, CAST(if(id = 1, '-0.0', '0.0') AS double) AS zero FROM b;
SELECT count(*) FROM (SELECT x, '-0.0' AS text FROM a WHERE x < 2000) a LEFT JOIN zeros z ON CAST(zero AS string) = concat(text, substr(x, 9)) AND x * 1 = z.id
WHERE coalesce(z.id, -1) >= 0;
--> 1

-- Each sum is still the key of its own join, although a third table may guard it.
-- Without the rules, this would be a cross join of 27 billion rows.
SET skep.rules.off=;
SELECT count(*) FROM a, b, b c WHERE a.kind = b.kind AND a.kind = c.kind AND x + 1 = b.y AND x = c.y + 1;
--> 1998

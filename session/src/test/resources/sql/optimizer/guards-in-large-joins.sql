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

-- Each sum is still the key of its own join, although a third table may guard it.
SELECT count(*) FROM a, b, b c WHERE a.kind = b.kind AND a.kind = c.kind AND x + 1 = b.y AND x = c.y + 1;
--> 1998

-- Totals are not taken before a join that drops rows for which their argument fails.
CREATE TABLE names AS SELECT 'good' AS kind, 'Good' AS name;
SELECT name, sum(x * 2) FROM a JOIN names ON a.kind = names.kind GROUP BY name;
--> Good|3998000
SELECT name, sum(big) FROM a JOIN names ON a.kind = names.kind GROUP BY name;
--> Good|1999000
INSERT INTO names VALUES ('bad', 'Bad');
SELECT name, sum(big) FROM a JOIN names ON a.kind = names.kind GROUP BY name;
-- error: Overflow in sum(big)

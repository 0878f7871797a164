CREATE TABLE amounts (k int, small decimal(18,0), big decimal(38,0), n bigint);
INSERT INTO amounts
SELECT pos % 2, 999999999999999999BD, 99999999999999999999999999999999999999BD, 9223372036854775807L
FROM (SELECT posexplode(split(space(39), ' '))) t;

-- Totals pass 64 bits, in both directions, without loss.
SELECT sum(small), sum(-small), avg(small) FROM amounts;
--> 39999999999999999960|-39999999999999999960|999999999999999999.0000
SELECT k, sum(small), sum(-small) FROM amounts GROUP BY k;
--> 0|19999999999999999980|-19999999999999999980
--> 1|19999999999999999980|-19999999999999999980

-- A decimal total of over 38 digits is NULL; one of integers wraps around, as in Hive.
SET skep.overflow=hive;
SELECT sum(big), sum(n), avg(n), min(big), max(-big) FROM amounts;
-- differs: Hive wraps the sum inside avg
--> NULL|-40|9.223372036854776E18|99999999999999999999999999999999999999|-99999999999999999999999999999999999999
SET skep.overflow=error;

SELECT min(s), max(s), min(array(n, 1)), max(d), sum(s)
FROM (SELECT '9' s, 2 n, date '2020-01-02' d UNION ALL SELECT '10', 1, NULL UNION ALL SELECT 'x', 3, date '1969-01-01') t;
--> 10|x|[1,1]|2020-01-02|19.0

SELECT sum(true);
-- error: sum needs a number
SELECT max(map(1, 2));
-- error: max needs a value that has an order

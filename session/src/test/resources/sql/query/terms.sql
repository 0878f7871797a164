SELECT typeof(1), typeof(2147483648), typeof(1Y), typeof(1.50), typeof(0.05), typeof(1e2), typeof(12345678901234567890);
--> int|bigint|tinyint|decimal(2,1)|decimal(2,2)|double|decimal(20,0)

SELECT -128Y, 1 + 2 * 3, 7 DIV 2, 'a' || 'b' || 1, 'it\'s' ' so', NOT 1 = 2, 1 + NULL IS NULL;
-- differs: Hive fails at this
--> -128|7|3|ab1|it's so|true|true

SELECT 128Y;
-- error: does not fit a tinyint

SELECT DATE '2024-02-28' + 2 days, DATE '2024-01-31' + INTERVAL '1' MONTH, extract(year FROM DATE '2024-02-28');
--> 2024-03-01 00:00:00|2024-02-29|2024

SELECT DATE 'soon';
-- error: is not a valid date

SELECT 2 BETWEEN 1 AND 3, 2 NOT IN (1, NULL), (1, 'a') IN ((1, 'b'), (1, 'a')), (1, 2) < (1, 3), (2, 1) <= (1, 3), rand() BETWEEN 0 AND 1;
-- differs: Hive fails at this
--> true|NULL|true|true|false|true

SELECT NULL <=> NULL, 1 IS DISTINCT FROM NULL, NULL IS NOT TRUE, 'abc' LIKE ANY ('x%', 'a%');
--> true|true|true|true

SELECT CASE 2 WHEN 1 THEN 'one' WHEN 2 THEN 'two' END, CASE WHEN false THEN 1 END, trim(LEADING 'x' FROM 'xxaxx');
--> two|NULL|axx

SELECT CASE WHEN 1 THEN 2 END;
-- error: WHEN needs a boolean

VALUES (1, 'a'), (2.5, NULL);
--> 1.0|a
--> 2.5|NULL

SELECT b FROM TABLE(VALUES (1, 'x'), (2, 'y')) AS t (a, b) WHERE a = 2;
--> y

-- The operand of CASE is drawn once, so some branch always fits.
SELECT count(CASE floor(rand() * 2) WHEN 0 THEN 'a' WHEN 1 THEN 'b' END) FROM (SELECT explode(split(space(199), ' '))) t;
-- differs: Hive draws the random value more than once
--> 200

SELECT CASE CASE n WHEN 1 THEN 10 WHEN 2 THEN 20 END WHEN NULL THEN 'null' WHEN 20 THEN 'two' ELSE 'other' END FROM (VALUES (1), (2), (3)) t (n);
-- differs: Hive fails at this
--> other
--> two
--> other

CREATE TABLE sales (town string, item string, n int);
INSERT INTO sales VALUES ('a', 'x', 1), ('a', 'y', 2), ('b', 'x', 4), (NULL, 'x', 8);

SELECT town, item, sum(n), grouping__id, grouping(item, town) FROM sales WHERE n < 8 GROUP BY ROLLUP (town, item);
--> a|x|1|0|0
--> a|y|2|0|0
--> b|x|4|0|0
--> a|NULL|3|1|2
--> b|NULL|4|1|2
--> NULL|NULL|7|3|3

SELECT town, count(town), count(DISTINCT item), grouping(town) FROM sales GROUP BY town WITH CUBE;
--> a|2|2|0
--> b|1|1|0
--> NULL|0|1|0
--> NULL|3|2|1

SELECT item, sum(n) FROM sales GROUP BY GROUPING SETS (item, (item));
-- differs: Hive fails at this
--> x|13
--> y|2

SELECT town, count(*), sum(n) FROM sales WHERE n < 0 GROUP BY town WITH ROLLUP;
--> NULL|0|NULL

SELECT upper(item) || '!', sum(n) AS n FROM sales GROUP BY upper(item) HAVING n > 2 AND sum(n) < 100;
--> X!|13

SELECT -n AS n FROM sales GROUP BY -n HAVING -n < -4;
--> -8

SELECT item FROM sales a JOIN sales b ON a.n = b.n GROUP BY a.item;
--> x
--> y

SELECT max(n) AS n, rank() OVER (ORDER BY n) FROM sales GROUP BY item;
-- differs: Hive fails at this
--> 2|1
--> 8|2

SELECT DISTINCT count(*) FROM sales GROUP BY town;
--> 1
--> 2

SELECT town, n FROM sales GROUP BY town;
-- error: The column n is neither in GROUP BY nor inside an aggregate

SELECT town FROM sales WHERE sum(n) > 1;
-- error: Use HAVING

SELECT sum(max(n)) FROM sales;
-- error: not allowed in an aggregate

SELECT item, count(*) FROM sales GROUP BY 1;
-- error: hive.groupby.position.alias

SET hive.groupby.position.alias=true;
SELECT item, count(*) FROM sales GROUP BY 1;
--> x|3
--> y|1

-- Two names for one value are two keys.
SELECT x, y, count(*) FROM (SELECT v x, v y FROM (SELECT explode(array(1)) v) e) t GROUP BY ROLLUP (x, y);
-- differs: Hive fails at this
--> 1|1|1
--> 1|NULL|1
--> NULL|NULL|1

CREATE TABLE readings (site string, at int, v int);
INSERT INTO readings VALUES ('a', 1, 10), ('a', 2, 20), ('a', 2, 20), ('a', 5, NULL), ('a', NULL, 7), ('b', 1, 1);

SELECT site, at,
  sum(v) OVER (PARTITION BY site),
  sum(v) OVER (PARTITION BY site ORDER BY at NULLS FIRST),
  sum(v) OVER (PARTITION BY site ORDER BY at NULLS LAST RANGE BETWEEN 1 PRECEDING AND CURRENT ROW),
  sum(v) OVER (PARTITION BY site ORDER BY at DESC NULLS FIRST RANGE BETWEEN 3 PRECEDING AND 1 PRECEDING),
  count(DISTINCT v) OVER (PARTITION BY site)
FROM readings;
-- differs: Hive has other frames for RANGE in descending order
--> a|NULL|57|7|7|7|3
--> a|1|57|17|10|40|3
--> a|2|57|57|50|NULL|3
--> a|2|57|57|50|NULL|3
--> a|5|57|57|NULL|NULL|3
--> b|1|1|1|1|NULL|1

-- Long sliding frames agree with the difference of two running totals, and keep their rows' order.
SELECT count(*), count(IF(sliding = upTo - coalesce(before, 0) AND items[0] = greatest(pos - 37, 0) AND items = sort_array(items), 1, NULL))
FROM (
  SELECT pos,
    sum(pos * pos) OVER (ORDER BY pos ROWS BETWEEN 37 PRECEDING AND 11 FOLLOWING) AS sliding,
    collect_list(pos) OVER (ORDER BY pos ROWS BETWEEN 37 PRECEDING AND 11 FOLLOWING) AS items,
    sum(pos * pos) OVER (ORDER BY pos ROWS BETWEEN UNBOUNDED PRECEDING AND 11 FOLLOWING) AS upTo,
    sum(pos * pos) OVER (ORDER BY pos ROWS BETWEEN UNBOUNDED PRECEDING AND 38 PRECEDING) AS `before`
  FROM (SELECT posexplode(split(space(299), ' '))) t) t;
--> 300|300

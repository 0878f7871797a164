CREATE TABLE runs (g int, id int, x int);
INSERT INTO runs VALUES (1, 1, 7), (1, 2, NULL), (1, 3, 2), (1, 4, 2), (1, 5, NULL), (2, 6, 9);

SELECT id, row_number() OVER (PARTITION BY g ORDER BY id), ntile(3) OVER (PARTITION BY g ORDER BY id), rank() OVER w,
    dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w FROM runs WINDOW w AS (PARTITION BY g ORDER BY x);
--> 3|3|2|1|1|0.0|0.4
--> 4|4|2|1|1|0.0|0.4
--> 1|1|1|3|2|0.5|0.6
--> 2|2|1|4|3|0.75|1.0
--> 5|5|3|4|3|0.75|1.0
--> 6|1|1|1|1|0.0|1.0

SELECT id, lag(x) OVER w, lead(x, 2, -id) OVER w, lag(x, 0) OVER w FROM runs WINDOW w AS (PARTITION BY g ORDER BY id);
-- differs: Hive fails at this
--> 1|NULL|2|7
--> 2|7|2|NULL
--> 3|NULL|NULL|2
--> 4|2|-4|2
--> 5|2|-5|NULL
--> 6|NULL|-6|9

SELECT id, first_value(x) OVER w, last_value(x) OVER w FROM runs
WINDOW w AS (PARTITION BY g ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING);
--> 1|7|NULL
--> 2|7|2
--> 3|NULL|2
--> 4|2|NULL
--> 5|2|NULL
--> 6|9|9

SELECT id, last_value(x, TRUE) OVER (PARTITION BY g ORDER BY id),
    first_value(x, TRUE) OVER (PARTITION BY g ORDER BY id DESC), collect_list(x) OVER (PARTITION BY g ORDER BY id)
FROM runs;
--> 5|2|NULL|[7,2,2]
--> 4|2|2|[7,2,2]
--> 3|2|2|[7,2]
--> 2|7|2|[7]
--> 1|7|2|[7]
--> 6|9|9|[9]

SELECT id, lag(x) IGNORE NULLS OVER (PARTITION BY g ORDER BY id),
    lead(x) IGNORE NULLS OVER (PARTITION BY g ORDER BY id) FROM runs;
-- differs: Hive fails at this
--> 1|NULL|2
--> 2|7|2
--> 3|7|2
--> 4|2|NULL
--> 5|2|NULL
--> 6|NULL|NULL

SELECT ntile(0) OVER (ORDER BY id) FROM runs;
-- error: at least 1 bucket

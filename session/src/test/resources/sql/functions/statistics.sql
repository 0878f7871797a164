CREATE TABLE points (g int, x int, y double, s string);
INSERT INTO points VALUES (1, 7, 1, 'a'), (1, 1, 4, 'b'), (1, 2, 2, 'a'), (1, 2, NULL, NULL), (1, 4, 8, 'c'),
    (1, 10, 5, 'a'), (1, NULL, 3, 'b'), (2, 5, 5, 'z'), (3, NULL, NULL, NULL);

SELECT g, round(var_pop(x), 6), round(var_samp(x), 6), round(stddev_pop(x), 6), round(stddev_samp(x), 6),
    round(variance(y) - std(y) * stddev(y), 6) + 1 FROM points GROUP BY g;
--> 1|10.222222|12.266667|3.197221|3.50238|1.0
--> 2|0.0|NULL|0.0|NULL|1.0
--> 3|NULL|NULL|NULL|NULL|NULL

SELECT g, round(covar_pop(y, x), 6), round(covar_samp(y, x), 6), round(corr(y, x), 6), round(regr_slope(y, x), 6),
    round(regr_intercept(y, x), 6), round(regr_r2(y, x), 6) FROM points GROUP BY g;
--> 1|0.2|0.25|0.024663|0.018248|3.912409|6.08E-4
--> 2|0.0|NULL|NULL|NULL|NULL|NULL
--> 3|NULL|NULL|NULL|NULL|NULL|NULL

SELECT g, round(regr_sxx(y, x), 6), round(regr_syy(y, x), 6), round(regr_sxy(y, x), 6), regr_count(y, x),
    regr_avgx(y, x), regr_avgy(y, x) FROM points GROUP BY g;
--> 1|54.8|30.0|1.0|5|4.8|4.0
--> 2|0.0|0.0|0.0|1|5.0|5.0
--> 3|NULL|NULL|NULL|0|NULL|NULL

SELECT g, sort_array(collect_list(s)), sort_array(collect_set(s)), size(collect_set(struct(x))), approx_distinct(s)
FROM points GROUP BY g;
--> 1|["a","a","a","b","b","c"]|["a","b","c"]|6|3
--> 2|["z"]|["z"]|1|1
--> 3|[]|[]|1|0

SELECT g, percentile(x, 0.5), percentile(x, array(0, 0.9, 1)), percentile_approx(x, array(0.1, 0.3, 0.5)),
    histogram_numeric(x, 9) FROM points GROUP BY g;
--> 1|3.0|[1.0,8.5,10.0]|[1.0,1.4,2.0]|[{"x":1.0,"y":1.0},{"x":2.0,"y":2.0},{"x":4.0,"y":1.0},{"x":7.0,"y":1.0},{"x":10.0,"y":1.0}]
--> 2|5.0|[5.0,5.0,5.0]|[5.0,5.0,5.0]|[{"x":5.0,"y":1.0}]
--> 3|NULL|NULL|NULL|NULL

SELECT g, percentile_cont(0.3) WITHIN GROUP (ORDER BY x DESC), percentile_disc(0.5) WITHIN GROUP (ORDER BY x),
    percentile_cont(y, 0.5) FROM points GROUP BY g;
--> 1|5.5|4.0|3.5
--> 2|5.0|5.0|5.0
--> 3|NULL|NULL|NULL

SELECT rank(4) WITHIN GROUP (ORDER BY x), dense_rank(4) WITHIN GROUP (ORDER BY x),
    percent_rank(4) WITHIN GROUP (ORDER BY x), cume_dist(4) WITHIN GROUP (ORDER BY x),
    rank(2, 3.0D) WITHIN GROUP (ORDER BY x NULLS FIRST, y) FROM points;
--> 4|3|0.3333333333333333|0.5|5

SELECT variance(x), collect_list(x), percentile(x, 0.5), percentile_approx(x, 0.5), approx_distinct(x),
    regr_count(y, x) FROM points WHERE g > 5;
--> NULL|[]|NULL|NULL|0|0

SELECT histogram_numeric(x, 3) FROM (SELECT explode(array(7, 1, 2, 2, 4, 10)) x) t;
--> [{"x":2.25,"y":4.0},{"x":7.0,"y":1.0},{"x":10.0,"y":1.0}]

SELECT ngrams(w, 2, 1), context_ngrams(w, array('a', NULL), 2) FROM (SELECT sentences('a b a b c. So a c') w) t;
--> [{"ngram":["a","b"],"estfrequency":2.0}]|[{"ngram":["b"],"estfrequency":2.0},{"ngram":["c"],"estfrequency":1.0}]

-- Hive puts the NULLs at the wrong end of a descending key.
SELECT rank(4) WITHIN GROUP (ORDER BY x DESC NULLS FIRST), rank(4) WITHIN GROUP (ORDER BY x DESC NULLS LAST)
FROM points;
-- differs: Hive exchanges NULLS FIRST and NULLS LAST here
--> 6|4

-- Hive has neither percentile of doubles nor this name.
SELECT percentile(y, 0.5), approx_count_distinct(y) FROM points;
-- differs: Hive fails at this
--> 4.0|6

SELECT percentile(x, 1.5) FROM points;
-- error: fractions from 0 to 1

SELECT percentile(x, y) FROM points;
-- error: needs a constant

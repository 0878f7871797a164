-- The expected rows are those of Hive 4.1, up to the line that says otherwise.

CREATE TABLE buys (shop int, buyer string, code char(4), n bigint, x double, f float);
INSERT INTO buys VALUES (1,'ana','a',1,1.5,1.5),
    (1,'bo','b',2,2,2),
    (1,'ana','a',3,4,4),
    (1,'北','c',4,8,8),
    (2,'bo','b',2,3,3),
    (2,'cy','d',5,10,10),
    (2,'di','d',6,20,20),
    (2,NULL,NULL,NULL,NULL,NULL),
    (3,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE s STORED AS ORC AS SELECT shop, ds_hll_sketch(buyer) hll, ds_cpc_sketch(buyer) cpc, ds_theta_sketch(buyer) theta, ds_kll_sketch(f) kll,
    ds_quantile_doubles_sketch(x) qd, ds_quantile_strings_sketch(buyer) qs, ds_freq_sketch(buyer, 16) freq,
    ds_tuple_doublesummary_sketch(buyer, x) ds, ds_tuple_arrayofdouble_sketch(buyer, x, x * 2) aod FROM buys GROUP BY shop;

SELECT shop, round(ds_hll_estimate(hll), 3), round(ds_cpc_estimate(cpc), 2), ds_theta_estimate(theta), ds_kll_n(kll),
    ds_quantile_doubles_n(qd), ds_quantile_strings_n(qs), ds_quantile_doubles_k(qd), ds_quantile_strings_k(qs) FROM s;
--> 1|3.0|3.0|3.0|4|4|4|128|128
--> 2|3.0|3.0|3.0|3|3|3|128|128
--> 3|NULL|NULL|0.0|NULL|NULL|NULL|NULL|NULL

SELECT round(ds_hll_estimate(ds_hll_union(hll))), round(ds_cpc_estimate(ds_cpc_union(cpc))), ds_theta_estimate(ds_theta_union(theta)),
    ds_theta_estimate(ds_theta_intersect(theta)), ds_kll_n(ds_kll_union(kll)), ds_quantile_doubles_n(ds_quantile_doubles_union(qd)),
    ds_quantile_strings_n(ds_quantile_strings_union(qs)) FROM s;
--> 5.0|5.0|5.0|1.0|7|7|7

SELECT ds_tuple_doublesummary_estimate(ds_tuple_doublesummary_union(ds)),
    ds_tuple_arrayofdouble_estimate(ds_tuple_arrayofdouble_union(aod, 64, 2)) FROM s;
--> [5.0,48.5]|[5.0,48.5,97.0]

SELECT ds_hll_estimate_bounds(hll), ds_hll_estimate_bounds(hll, 3), ds_cpc_estimate_bounds(cpc) FROM s WHERE shop = 1;
--> [3.000000014901161,3.0,3.000299605364685]|[3.000000014901161,3.0,3.0004494230361787]|[3.0004884137073335,3.0,4.0]

SELECT b.shop, round(ds_hll_estimate(ds_hll_union_f(a.hll, b.hll))), round(ds_cpc_estimate(ds_cpc_union_f(a.cpc, b.cpc))),
    ds_theta_estimate(ds_theta_union_f(a.theta, b.theta)) FROM s a JOIN s b ON a.shop = 1 AND b.shop > 1;
--> 2|5.0|5.0|5.0
--> 3|3.0|3.0|3.0

SELECT ds_theta_estimate(ds_theta_intersect_f(a.theta, b.theta)), ds_theta_estimate(ds_theta_exclude(a.theta, b.theta)),
    round(ds_tuple_arrayofdouble_ttest(a.aod, b.aod)[1], 9) FROM s a JOIN s b ON a.shop = 1 AND b.shop = 2;
--> 1.0|2.0|0.360736773

SELECT ds_kll_quantile(kll, 0.5D), ds_kll_quantile(kll, false, 0.5D), ds_kll_quantiles(kll, 0D, 0.75D, 1D), ds_kll_rank(kll, 2),
    ds_kll_rank(kll, false, 2), ds_kll_cdf(kll, 2, 5), ds_kll_pmf(kll, 2, 5) FROM s WHERE shop = 1;
--> 2.0|4.0|[1.5,4.0,8.0]|0.5|0.25|[0.5,0.75,1.0]|[0.5,0.25,0.25]

SELECT ds_quantile_doubles_quantile(qd, 0.5D), ds_quantile_doubles_quantiles(qd, 0.1D, 0.9D), ds_quantile_doubles_quantiles(qd, 3),
    ds_quantile_doubles_cdf(qd, 2D), ds_quantile_doubles_pmf(qd, false, 2D, 8D) FROM s WHERE shop = 1;
--> 2.0|[1.5,8.0]|[1.5,2.0,8.0]|[0.5,1.0]|[0.25,0.5,0.25]

SELECT ds_quantile_strings_quantile(qs, 0.5D), ds_quantile_strings_quantiles(qs, 2), ds_quantile_strings_cdf(qs, 'b'),
    ds_quantile_strings_pmf(qs, 'b', 'c') FROM s WHERE shop = 1;
--> ana|["ana","北"]|[0.5,1.0]|[0.5,0.25,0.25]

SELECT ds_freq_frequent_items(u) FROM (SELECT ds_freq_union(freq) u FROM s) t;
--> bo|2|2|2
--> ana|2|2|2
--> cy|1|1|1
--> 北|1|1|1
--> di|1|1|1

SELECT ds_tuple_doublesummary_percentile(ds, 50D), ds_tuple_arrayofdouble_estimate_bounds(aod), ds_tuple_arrayofdouble_means(aod),
    ds_tuple_arrayofdouble_variances(aod), ds_tuple_arrayofdouble_n_retained(aod),
    ds_quantile_doubles_quantile(ds_tuple_arrayofdouble_quantiles_sketch(aod, 2), 1D) FROM s WHERE shop = 2;
--> 10.0|[3.0,3.0,3.0]|[11.0,22.0]|[73.0,292.0]|3|40.0

SELECT v FROM s LATERAL VIEW ds_tuple_arrayofdouble_values(aod) t AS v WHERE shop = 1;
--> [2.0,4.0]
--> [5.5,11.0]
--> [8.0,16.0]

SELECT ds_theta_estimate(ds_theta_sketch(n, 16, CAST(1 AS float), 7), 7), round(ds_hll_estimate(ds_hll_sketch(x, 10, 'HLL_8'))),
    ds_quantile_doubles_k(ds_quantile_doubles_sketch(x, 256)), round(ds_cpc_estimate(ds_cpc_sketch(n, 12, 5), 5)) FROM buys;
--> 6.0|7.0|256|6.0

-- Values are hashed as in Hive, so that its sketches and these can be merged.
SELECT hex(ds_theta_sketch(buyer)), hex(ds_theta_sketch(code)), hex(ds_theta_sketch(n)), hex(ds_theta_sketch(f)) FROM buys WHERE n = 4;
--> 01030300003ACC93730FC69657778C14|01030300003ACC938A04C34B6D3C3462|01030300003ACC9340DE2EE1C9DB3D08|01030300003ACC93F244D22C8DA11B54

SELECT hex(ds_hll_sketch(buyer)), hex(ds_hll_sketch(code)), hex(ds_cpc_sketch(buyer)), hex(ds_hll_sketch(CAST(buyer AS binary))) FROM buys WHERE n = 4;
--> 0201070C030801006D577110|0201070C03080100B9246C07|0401100B000ACC930100000001000000B7ED0000|0201070C03080100E71E8C09

-- From here on, the rows are worked out from the data. These are the sketches that Hive makes for shop 2.
CREATE TABLE both_shops STORED AS ORC AS SELECT 2 shop,
    unhex('0201070C0308030063A2CD06E053B910926C680A') hll,
    unhex('0401100B000ACC9303000000020000001C73FB5616000000') cpc,
    unhex('02030300001ACC93030000000000803F61FEC261575F5D0D80B8A857050944305515BA01A3A24B3B') theta,
    unhex('05010F00C80008000300000000000000C8000100C5000000000040400000A0410000A0410000204100004040') kll,
    unhex('0203081A80000000030000000000000000000000000008400000000000003440000000000000084000000000000024400000000000003440') qd,
    unhex('0203080880000000030000000000000002000000626F02000000646902000000626F020000006379020000006469') qs,
    unhex('04010A040300000003000000000000000300000000000000000000000000000001000000000000000100000000000000010000000000000002000000626F020000006469020000006379') freq,
    unhex('02030901000ACC93030000000000000080B8A857050944300000000000002440005515BA01A3A24B3B00000000000008400061FEC261575F5D0D000000000000344000') ds,
    unhex('010109030802CC93FFFFFFFFFFFFFF7F030000000000000080B8A857050944305515BA01A3A24B3B61FEC261575F5D0D000000000000244000000000000034400000000000000840000000000000184000000000000034400000000000004440') aod
    UNION ALL SELECT * FROM s WHERE shop = 1;
SELECT round(ds_hll_estimate(ds_hll_union(hll))), round(ds_cpc_estimate(ds_cpc_union(cpc))), ds_theta_estimate(ds_theta_union(theta)),
    ds_kll_quantile(ds_kll_union(kll), 0.5), ds_quantile_doubles_quantile(ds_quantile_doubles_union(qd), 1),
    ds_quantile_strings_quantile(ds_quantile_strings_union(qs), 0.5), ds_tuple_doublesummary_estimate(ds_tuple_doublesummary_union(ds)),
    ds_tuple_arrayofdouble_estimate(ds_tuple_arrayofdouble_union(aod, 64, 2)) FROM both_shops;
--> 5.0|5.0|5.0|4.0|20.0|bo|[5.0,48.5]|[5.0,48.5,97.0]
SELECT item, n FROM (SELECT ds_freq_union(freq) u FROM both_shops) t
    LATERAL VIEW ds_freq_frequent_items(u, 'NO_FALSE_NEGATIVES') v AS item, n, low, high WHERE n > 1;
--> ana|2
--> bo|2

-- More values than the sketches hold.
SELECT abs(ds_hll_estimate(ds_hll_sketch(i)) - 2000) < 100, abs(ds_theta_estimate(ds_theta_sketch(i, 256)) - 2000) < 400,
    abs(ds_kll_quantile(ds_kll_sketch(i), 0.5) - 1000) < 100,
    abs(ds_tuple_doublesummary_estimate(ds_tuple_doublesummary_sketch(i, 2, 256))[1] - 4000) < 800
    FROM (SELECT posexplode(split(space(1999), ' ')) AS (i, blank)) t;
--> true|true|true|true

SELECT shop, ds_theta_estimate(ds_theta_sketch(DISTINCT buyer, 32)) FROM buys GROUP BY shop;
--> 1|3.0
--> 2|3.0
--> 3|0.0
SELECT n, ds_tuple_doublesummary_estimate(ds_tuple_doublesummary_sketch(buyer, x) OVER (ORDER BY n)) FROM buys WHERE shop = 1;
--> 1|[1.0,1.5]
--> 2|[2.0,3.5]
--> 3|[2.0,7.5]
--> 4|[3.0,15.5]

SELECT ds_hll_estimate(theta) FROM s;
-- error: same family
SELECT ds_kll_union(hll) FROM s;
-- error: same family
SELECT ds_hll_sketch(buyer, 99) FROM buys;
-- error: ds_hll_sketch cannot use its arguments
SELECT ds_hll_sketch(buyer, shop) FROM buys;
-- error: needs a constant
SELECT ds_hll_sketch(date '2021-06-07');
-- error: needs an integer, a float
SHOW FUNCTIONS LIKE 'ds_freq%';
--> ds_freq_frequent_items
--> ds_freq_sketch
--> ds_freq_union

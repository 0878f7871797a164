-- 0.0 and -0.0 are equal, and so are maps with their entries in another order, but expressions can tell them apart.
CREATE TABLE numbers AS SELECT n FROM (SELECT posexplode(split(space(29), ' ')) AS (n, blank)) t;
CREATE TABLE zeros AS
SELECT n, z, CAST(z AS float) AS f, array(z) AS list, named_struct('z', z) AS s, if(n % 2 = 0, map(1, 1, 2, 2), map(2, 2, 1, 1)) AS m
FROM (SELECT n, CAST(if(n % 2 = 0, '-0.0', '0.0') AS double) AS z FROM numbers WHERE n < 4) t;

SELECT n,
       (SELECT count(*) FROM numbers i WHERE i.n < length(CAST(o.z AS string))),
       (SELECT count(*) FROM numbers i WHERE i.n < length(CAST(o.f AS string))),
       (SELECT count(*) FROM numbers i WHERE i.n < length(CAST(o.list[0] AS string))),
       (SELECT count(*) FROM numbers i WHERE i.n < length(CAST(o.s.z AS string))),
       (SELECT count(*) FROM numbers i WHERE i.n < map_keys(o.m)[0])
FROM zeros o;
-- differs: Hive fails at this
--> 0|4|4|4|4|1
--> 1|3|3|3|3|2
--> 2|4|4|4|4|1
--> 3|3|3|3|3|2
SELECT n, (SELECT concat(o.z, '/', i.n) FROM numbers i WHERE i.n > o.z ORDER BY i.n LIMIT 1) FROM zeros o WHERE n < 2;
-- differs: Hive fails at this
--> 0|-0.0/1
--> 1|0.0/1

-- The subquery's own rows are not merged either.
SELECT n FROM numbers o WHERE 0 <= ANY (SELECT i.n FROM zeros i WHERE length(CAST(i.z AS string)) = o.n);
--> 3
--> 4
SELECT n FROM numbers o
WHERE n BETWEEN 2 AND 5 AND 7 NOT IN (SELECT CAST(NULL AS int) FROM zeros i WHERE length(CAST(i.z AS string)) = o.n);
--> 2
--> 5

-- Nor are the rows that are added up before a join.
CREATE TABLE many AS SELECT z.z, a.n % 2 AS k, a.n FROM zeros z, numbers a, numbers b;
CREATE TABLE names AS SELECT n AS k, concat('name', n) AS name FROM numbers WHERE n < 2;
SELECT name, CAST(z AS string), count(n) FROM many JOIN names ON many.k = names.k GROUP BY name, CAST(z AS string);
--> name0|-0.0|900
--> name0|0.0|900
--> name1|-0.0|900
--> name1|0.0|900

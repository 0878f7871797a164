CREATE TABLE f (k string, d int, x int);
INSERT INTO f VALUES ('a', 1, 5), ('a', 2, 7), ('a', 3, 9), ('a', 4, 0), ('a', 5, -1), ('a', 6, 3), ('a', 7, 4), ('b', 1, 2), ('b', 2, -2), ('b', 3, -3), ('b', 4, 0), ('c', 1, 1);

SELECT * FROM matchpath(ON f DISTRIBUTE BY k SORT BY d arg1('LATE.LATE+'),
  arg2('LATE'), arg3(x > 0), arg4('EARLY'), arg5(x < 0), arg6('ONTIME'), arg7(x = 0),
  arg8('k, d, size(tpath) as sz, tpath[size(tpath) - 1].d as last_day'));
-- differs: Hive fails at this
--> a|1|3|3
--> a|2|2|3
--> a|6|1|6

SELECT * FROM matchpath(ON f DISTRIBUTE BY k SORT BY d arg1('late+'),
  arg2('LATE'), arg3(x > 0), arg4('EARLY'), arg5(x < 0), arg6('ONTIME'), arg7(x = 0),
  arg8('k, d, size(tpath) as sz, tpath[size(tpath) - 1].d as last_day'));
-- differs: Hive fails at this
--> a|1|3|3
--> a|2|2|3
--> a|3|1|3
--> a|6|1|6
--> a|7|1|7
--> b|1|1|1
--> c|1|1|1

SELECT * FROM matchpath(ON f DISTRIBUTE BY k SORT BY d arg1('LATE.EARLY*'),
  arg2('LATE'), arg3(x > 0), arg4('EARLY'), arg5(x < 0), arg6('ONTIME'), arg7(x = 0),
  arg8('k, d, size(tpath) as sz, tpath[size(tpath) - 1].d as last_day'));
-- differs: Hive fails at this
--> a|1|1|1
--> a|2|1|2
--> a|3|1|3
--> a|6|2|7
--> a|7|1|7
--> b|1|4|4
--> c|1|1|1

SELECT * FROM matchpath(ON f DISTRIBUTE BY k SORT BY d arg1('LATE.EARLY*.ONTIME'),
  arg2('LATE'), arg3(x > 0), arg4('EARLY'), arg5(x < 0), arg6('ONTIME'), arg7(x = 0),
  arg8('k, d, size(tpath) as sz, tpath[size(tpath) - 1].d as last_day'));
-- differs: Hive fails at this
--> a|3|2|4

SELECT * FROM matchpath(ON f DISTRIBUTE BY k SORT BY d arg1('EARLY*'),
  arg2('LATE'), arg3(x > 0), arg4('EARLY'), arg5(x < 0), arg6('ONTIME'), arg7(x = 0),
  arg8('k, d, size(tpath) as sz, tpath[size(tpath) - 1].d as last_day'));
-- differs: Hive fails at this
--> a|1|1|1
--> a|2|1|2
--> a|3|1|3
--> a|4|1|4
--> a|5|1|5
--> a|6|1|6
--> a|7|1|7
--> b|1|1|1
--> b|2|3|4
--> b|3|2|4
--> b|4|1|4
--> c|1|1|1

SELECT * FROM matchpath(ON f DISTRIBUTE BY k SORT BY d arg1('LATE+.LATE'),
  arg2('LATE'), arg3(x > 0), arg4('EARLY'), arg5(x < 0), arg6('ONTIME'), arg7(x = 0),
  arg8('k, d, size(tpath) as sz, tpath[size(tpath) - 1].d as last_day'));
-- differs: Hive fails at this
--> a|6|2|7
--> a|7|1|7
--> c|1|1|1

SELECT * FROM matchpath(ON f DISTRIBUTE BY k SORT BY d arg1('LATE+.ONTIME'),
  arg2('LATE'), arg3(x > 0), arg4('EARLY'), arg5(x < 0), arg6('ONTIME'), arg7(x = 0),
  arg8('k, d, size(tpath) as sz, tpath[size(tpath) - 1].d as last_day'));
-- differs: Hive fails at this
--> a|1|4|4
--> a|2|3|4
--> a|3|2|4

SELECT m.p, m.x FROM matchpath(ON (SELECT d, x FROM f WHERE k = 'b') s PARTITION BY 1 ORDER BY d DESC
  arg1('E.E'), arg2('E'), arg3(x < 0), arg4('select tpath as p, tpath[1].x')) m;
-- differs: Hive mixes up the fields of tpath
--> [{"d":3,"x":-3},{"d":2,"x":-2}]|-2

-- A filter outside does not change what matches, and a NULL condition matches nothing.
SELECT * FROM matchpath(ON f DISTRIBUTE BY k SORT BY d
  arg1('A.A'), arg2('A'), arg3(nullif(x, 9) > 0), arg4('d, tpath.k')) WHERE d IN (1, 2, 3);
-- differs: Hive fails at this
--> 1|["a","a"]

-- One long partition.
SELECT count(*), sum(n), sum(distance) FROM matchpath(
  ON (SELECT posexplode(split(space(2999), ' ')) AS (i, blank)) s SORT BY i
  arg1('A+.B'), arg2('A'), arg3(i % 10 < 9), arg4('B'), arg5(i % 10 = 9),
  arg6('size(tpath) n, tpath[size(tpath) - 1].i - i distance'));
--> 2700|16200|13500

SELECT * FROM matchpath(ON f SORT BY d arg1('A.B'), arg2('A'), arg3(x > 0), arg4('d'));
-- error: unknown symbol 'B'

SELECT * FROM matchpath(ON f SORT BY d arg1('A'), arg2('A'), arg3(x), arg4('d'));
-- error: must be a boolean

SELECT * FROM matchpath(ON f SORT BY d arg1(k), arg2('A'), arg3(x > 0), arg4('d'));
-- error: must be a constant string

SELECT * FROM matchpath(ON f SORT BY d arg1('A'), arg2('A'), arg3(x > 0));
-- error: matchpath takes a pattern

SELECT * FROM matchpath(ON f SORT BY d arg1('A'), arg2('A'), arg3(x > 0), arg4('nope'));
-- error: In the select list of matchpath: There is no column nope

SELECT * FROM matchpath(ON f SORT BY d arg1('A'), arg2('A'), arg3(x > 0), arg4('d FROM f'));
-- error: Only values and their aliases

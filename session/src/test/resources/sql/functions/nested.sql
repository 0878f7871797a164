CREATE TABLE lists AS SELECT id, split(s, ',') a, str_to_map(m) m
FROM (SELECT 1 id, 'b,a,b' s, 'x:1,y:2' m UNION ALL SELECT 2, 'c', 'y' UNION ALL SELECT 3, NULL, 'z:3') t;

SELECT id, a[0], a[2], index(a, -1), m['y'], size(a), size(m), map_keys(m), map_values(m) FROM lists;
--> 3|NULL|NULL|NULL|NULL|-1|1|["z"]|["3"]
--> 1|b|b|NULL|2|3|2|["x","y"]|["1","2"]
--> 2|c|NULL|NULL|NULL|1|1|["y"]|[null]

SELECT id, array_contains(a, 'a'), array_position(a, 'a'), array_append(a, 'z'), array_remove(a, 'b'),
    array_distinct(a), sort_array(a), array_min(a), array_max(a), array_join(a, '+') FROM lists;
-- differs: Hive fails at this
--> 1|true|2|["b","a","b","z"]|["a"]|["b","a"]|["a","b","b"]|a|b|b+a+b
--> 2|false|0|["c","z"]|["c"]|["c"]|["c"]|c|c|c
--> 3|false|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL

SELECT id, array_union(a, array('c', 'd')), array_intersect(a, array('b')), array_except(a, array('b')),
    array_slice(a, 1, 2) FROM lists;
-- differs: Hive fails at this
--> 1|["b","a","c","d"]|["b"]|["a"]|["a","b"]
--> 2|["c","d"]|[]|["c"]|[]
--> 3|NULL|NULL|NULL|NULL

SELECT array(), array(1, 'a'), array(1, 2.5), map(), map(1, 'a', 2, 'b', 1, 'c'), struct(1, NULL),
    named_struct('A', array(1)), size(NULL);
--> []|["1","a"]|[1,2.5]|{}|{1:"c",2:"b"}|{"col1":1,"col2":null}|{"a":[1]}|-1

SELECT array_compact(array(1, NULL)), array_distinct(array(NULL, 1, NULL)), array_join(array(1.50, NULL), ',', '?'),
    sort_array(array(2, NULL, 1));
--> [1]|[null,1]|1.5,?|[null,1,2]

SELECT sort_array_by(array(named_struct('a', 1, 'b', 2), named_struct('a', 2, 'b', 1)), 'b'),
    sort_array_by(array(struct(1), struct(2)), 'col1', 'DESC');
--> [{"a":2,"b":1},{"a":1,"b":2}]|[{"col1":2},{"col1":1}]

SELECT create_union(1, 1, 'a'), extract_union(create_union(1, 1, 'a')), extract_union(create_union(0, 1, 'a'), 0),
    extract_union(array(create_union(0, 1, 'a')));
--> {1:"a"}|{"tag_0":null,"tag_1":"a"}|1|[{"tag_0":1,"tag_1":null}]

SELECT id, e FROM lists LATERAL VIEW OUTER explode(a) x AS e;
--> 3|NULL
--> 1|b
--> 1|a
--> 1|b
--> 2|c

SELECT id, p, e FROM lists LATERAL VIEW posexplode(a) x AS p, e;
--> 1|0|b
--> 1|1|a
--> 1|2|b
--> 2|0|c

SELECT explode(m) FROM lists;
--> z|3
--> x|1
--> y|2
--> y|NULL

SELECT inline(array(named_struct('a', 1, 'b', 'x'), NULL));
--> 1|x
--> NULL|NULL

SELECT stack(2, id, 'a', NULL) FROM lists WHERE id < 3;
-- differs: Hive fails at this
--> 1|a
--> 2|a
--> NULL|NULL
--> NULL|NULL

SELECT replicate_rows(CAST(id AS bigint), 'r') FROM lists WHERE id < 3;
--> 1|r
--> 2|r
--> 2|r

-- Hive refuses these for no need.
SELECT array_contains(array(1, 2), 2L), array(1, 2)[1L], array_union(array(1), array(2.5));
-- differs: Hive fails at this
--> true|2|[1,2.5]

SELECT posexplode(map('k', 'v'));
-- differs: Hive fails at this
--> 0|k|v

SELECT array_contains(array(1), '1');
-- error: comparable with int

SELECT map(1);
-- error: even number of arguments

SELECT create_union(2, 'a');
-- error: has no tag 2

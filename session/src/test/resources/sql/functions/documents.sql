CREATE TABLE events (id int, body string);
INSERT INTO events VALUES (1, '{"a": [{"b": 1}, {"b": [2.50, 3]}, {"c": null}], "s": "x\\u00e9\\/\\"", "o": {"k": "\\t\\u0001"}}'),
    (2, '[1, [2, 3], {"a": true}]'), (3, '{"s": "cut'), (4, NULL), (5, '{"s": 1, "s": -0, "a": []} more');

SELECT id, get_json_object(body, '$.a.b'), get_json_object(body, '$.a[1].b[0]'), get_json_object(body, '$.a[*].b'),
    get_json_object(body, '$.a[2].c'), get_json_object(body, '$.a'), get_json_object(body, '$.s'),
    get_json_object(body, '$.o') FROM events;
--> 1|[1,2.5,3]|2.5|[1,2.5,3]|NULL|[{"b":1},{"b":[2.5,3]},{"c":null}]|xé/"|{"k":"\t\u0001"}
--> 2|NULL|NULL|NULL|NULL|NULL|NULL|NULL
--> 3|NULL|NULL|NULL|NULL|NULL|NULL|NULL
--> 4|NULL|NULL|NULL|NULL|NULL|NULL|NULL
--> 5|NULL|NULL|NULL|NULL|[]|0|NULL

SELECT id, get_json_object(body, '$[1][0]'), get_json_object(body, '$[*][*]'), get_json_object(body, '$.[2].a'),
    get_json_object(body, '$[9]'), get_json_object(body, 'a'), get_json_object(body, '$.a.b[1]') FROM events;
--> 1|NULL|NULL|NULL|NULL|NULL|2.5
--> 2|2|[2,3]|true|NULL|NULL|NULL
--> 3|NULL|NULL|NULL|NULL|NULL|NULL
--> 4|NULL|NULL|NULL|NULL|NULL|NULL
--> 5|NULL|NULL|NULL|NULL|NULL|NULL

SELECT id, s, o FROM events LATERAL VIEW json_tuple(body, 's', 'o') x AS s, o WHERE id < 5;
--> 1|xé/"|{"k":"\t\u0001"}
--> 2|NULL|NULL
--> 3|NULL|NULL
--> 4|NULL|NULL

SELECT json_read('{"a": 1, "B": ["x"], "c": {"k": 1.5}}', 'struct<a:int,b:array<string>,c:map<string,double>,d:date>'),
    json_read('', 'int');
--> {"a":1,"b":["x"],"c":{"k":1.5},"d":null}|NULL

SELECT parse_url(u, 'PROTOCOL'), parse_url(u, 'AUTHORITY'), parse_url(u, 'USERINFO'), parse_url(u, 'HOST'),
    parse_url(u, 'FILE'), parse_url(u, 'PATH'), parse_url(u, 'QUERY'), parse_url(u, 'REF'), parse_url(u, 'QUERY', 'k')
FROM (SELECT explode(array('HTTP://u:p@example.com:80/p/q?kk=1&k=2#r', 'https://example.com?k=', 'file:/tmp/a', 'http://[::1]:8/', 'http://example.com:x/', 'example.com/a')) u) t;
--> http|u:p@example.com:80|u:p|example.com|/p/q?kk=1&k=2|/p/q|kk=1&k=2|r|2
--> https|example.com|NULL|example.com|?k=||k=|NULL|
--> file|NULL|NULL||/tmp/a|/tmp/a|NULL|NULL|NULL
--> http|[::1]:8|NULL|[::1]|/|/|NULL|NULL|NULL
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL

SELECT parse_url_tuple('http://example.com/a?k=1', 'HOST', 'QUERY:k', 'host');
--> example.com|1|NULL

SELECT xpath('<a><b i="7">1</b><b>2</b></a>', 'a/b/text() | a/b/@i'), xpath_string('<a><b>x</b></a>', 'a/b'),
    xpath_boolean('<a/>', 'b'), xpath_short('<a>7</a>', 'a'), xpath_int('<a>x</a>', 'a'),
    xpath_long('<a>7.9</a>', 'a'), xpath_float('<a>0.1</a>', 'a'), xpath_double('<a>x</a>', 'a'),
    xpath_number('<a>2</a>', 'a * 2');
--> ["7","1","2"]|x|false|7|0|7|0.1|NaN|4.0

-- Hive finds only names of ASCII letters, digits and a few signs.
SELECT get_json_object('{"城市": "北京"}', '$.城市');
-- differs: Hive takes no such name in a path
--> 北京

SELECT json_read('{"z": 1}', 'struct<a:int>');
-- error: has a member z

SELECT xpath_string('<a>', 'a');
-- error: not well-formed XML

SELECT current_database(), current_schema(), current_catalog(), current_authorizer(), split(version(), ' ')[0],
    split(buildversion(), ' ')[0], typeof(array(1.5)), length(uuid()), split_map_privs('1 0 0 1');
--> default|default|hive|NULL|4.1.0|4.1.0|array<decimal(2,1)>|36|["SELECT","DROP"]

SELECT reflect('java.lang.Math', 'max', 1, 2), java_method('java.lang.Integer', 'valueOf', 'ff', 16),
    reflect('java.lang.String', 'isEmpty'), reflect('java.lang.Integer', 'valueOf', 'x'),
    reflect2('abc', 'indexOf', 'c'), reflect2(1, 'doubleValue');
--> 2|255|true|NULL|2|1.0

SELECT current_user() = logged_in_user(), count(DISTINCT uuid()) FROM (SELECT explode(array(1, 1, 1)) x) t;
-- differs: Hive has a logged-in user only in its server
--> true|3

SELECT reflect('no.such.Type', 'f');
-- error: There is no Java class no.such.Type

SELECT typeof(current_groups()), size(current_groups()) >= 0;
--> array<string>|true

-- file: wanted.txt
--| pear
--| 数据
SELECT s, in_file(s, '${dir}/wanted.txt') FROM (SELECT explode(array('数据', 'pea', NULL)) s) t;
--> 数据|true
--> pea|false
--> NULL|NULL

ADD FILE ${dir}/wanted.txt;
SELECT in_file('pear', 'wanted.txt');
-- differs: Hive fails at this
--> true

SELECT reflect2(t, 'getMonth'), reflect2(t, 'getDay'), reflect2(t, 'toEpochMilli'), reflect2(t, 'toString')
FROM (SELECT TIMESTAMP '2013-02-15 19:41:20' t) q;
--> 2|15|1360957280000|2013-02-15 19:41:20

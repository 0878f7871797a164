-- file: log/a.log
--| 绍兴 [200] /a
--| oak [404]
--| nonsense
CREATE EXTERNAL TABLE log (host string, status int, path string)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
WITH SERDEPROPERTIES ('input.regex'='(\\S+) \\[(\\d+)\\](?: (.*))?') LOCATION '${dir}/log';

SELECT * FROM log;
--> 绍兴|200|/a
--> oak|404|NULL
--> NULL|NULL|NULL
-- warning: line 3: 'nonsense' does not match input.regex

INSERT INTO log VALUES ('elm', 500, '/b');
-- error: output.format.string

ALTER TABLE log SET SERDEPROPERTIES ('output.format.string'='%1$s [%2$s] %3$s');
INSERT OVERWRITE TABLE log VALUES ('elm', 500, '/b');
-- differs: Hive fails at this
INSERT INTO log VALUES ('two words', 500, '/b');
-- error: could not give column host back
SELECT * FROM log;
--> elm|500|/b

ALTER TABLE log SET SERDEPROPERTIES ('input.regex'='(.*)');
SELECT * FROM log;
-- error: 1 groups for 3 columns

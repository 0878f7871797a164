SET hive.strict.timestamp.conversion=false;
CREATE TABLE texts (s string);
INSERT INTO texts VALUES ('2020-01-03'), ('2020-1-3 8:5:1.50'), ('2020-01-03T08:05'), ('2020-01-03 08:05'),
    ('2020/01/03'), ('2020-02-30'), ('9999-12-31 23:59:59.999999999'), ('0001-01-01 00:00:00'),
    ('1969-12-31 23:59:59.5');

SELECT s, CAST(s AS date), CAST(s AS timestamp), CAST(CAST(s AS timestamp) AS date), CAST(CAST(s AS date) AS timestamp)
    FROM texts;
-- differs: Hive reads fewer spellings
--> 2020-01-03|2020-01-03|2020-01-03 00:00:00|2020-01-03|2020-01-03 00:00:00
--> 2020-1-3 8:5:1.50|2020-01-03|2020-01-03 08:05:01.5|2020-01-03|2020-01-03 00:00:00
--> 2020-01-03T08:05|2020-01-03|2020-01-03 08:05:00|2020-01-03|2020-01-03 00:00:00
--> 2020-01-03 08:05|2020-01-03|2020-01-03 08:05:00|2020-01-03|2020-01-03 00:00:00
--> 2020/01/03|2020-01-03|2020-01-03 00:00:00|2020-01-03|2020-01-03 00:00:00
--> 2020-02-30|NULL|NULL|NULL|NULL
--> 9999-12-31 23:59:59.999999999|9999-12-31|9999-12-31 23:59:59.999999999|9999-12-31|9999-12-31 00:00:00
--> 0001-01-01 00:00:00|0001-01-01|0001-01-01 00:00:00|0001-01-01|0001-01-01 00:00:00
--> 1969-12-31 23:59:59.5|1969-12-31|1969-12-31 23:59:59.5|1969-12-31|1969-12-31 00:00:00

SELECT CAST(1500 AS timestamp), CAST(1.5 AS timestamp), CAST(-1.1D AS timestamp), CAST(true AS timestamp);
--> 1970-01-01 00:00:01.5|1970-01-01 00:00:01.5|1969-12-31 23:59:58.9|1970-01-01 00:00:00.001

CREATE TABLE times (t timestamp);
INSERT INTO times VALUES ('2020-01-01 08:00:01.5');

SET hive.local.time.zone=Asia/Shanghai;
SELECT CAST(t AS bigint), CAST(t AS double), CAST(t AS decimal(12,2)), CAST(t AS boolean),
    CAST(CAST(t AS date) AS int) FROM times;
--> 1577836801|1.577836801E9|1577865601.50|true|NULL

SELECT CAST(t AS tinyint) FROM times;
-- error: 1577836801 does not fit the type tinyint

SET skep.overflow=hive;
SELECT CAST(t AS tinyint) FROM times;
--> NULL
RESET skep.overflow;

SELECT CAST(t AS timestamp with local time zone) FROM times;
--> 2020-01-01 08:00:01.5 Asia/Shanghai

SELECT CAST('2020-01-01 00:00:00 UTC' AS timestamp with local time zone),
    CAST(CAST('2020-01-01 20:00:00 UTC' AS timestamp with local time zone) AS date);
--> 2020-01-01 08:00:00.0 Asia/Shanghai|2020-01-02

SET hive.int.timestamp.conversion.in.seconds=true;
SELECT CAST(1500 AS timestamp);
--> 1970-01-01 00:25:00

SET hive.strict.timestamp.conversion=true;
SELECT CAST(t AS bigint) FROM times;
-- error: hive.strict.timestamp.conversion

SELECT t > 0 FROM times;
-- error: hive.strict.timestamp.conversion

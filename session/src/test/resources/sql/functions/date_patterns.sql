SET hive.local.time.zone=America/Los_Angeles;
CREATE TABLE t (s string, n bigint);
INSERT INTO t VALUES ('2020-11-01 01:30:00', 1604219400), ('2020-03-08 02:30:00', -1),
    ('2020-1-3 1:2:3', 1600000000000), ('2020-02-30 00:00:00', 0), ('2020-12-31', NULL);

SELECT date_format(s, 'yyyyMMdd'), date_format(s, 'HH:mm:ss.SSS'), date_format(s, 'EEE d MMM yy, h a z'),
    date_format(s, 'YYYY'), date_format(s, 'bad') FROM t;
--> 20201101|01:30:00.000|Sun 1 Nov 20, 1 AM PDT|2020|NULL
--> 20200308|03:30:00.000|Sun 8 Mar 20, 3 AM PDT|2020|NULL
--> 20200103|01:02:03.000|Fri 3 Jan 20, 1 AM PST|2020|NULL
--> NULL|NULL|NULL|NULL|NULL
--> 20201231|00:00:00.000|Thu 31 Dec 20, 12 AM PST|2021|NULL

SELECT from_unixtime(n), from_unixtime(n, 'yyyy/MM/dd'), unix_timestamp(s),
    to_unix_timestamp(s, 'yyyy-MM-dd HH:mm:ss'), unix_timestamp(s, 'yyyy-MM-dd'), unix_timestamp(CAST(s AS date))
    FROM t;
-- differs: Hive needs a time of day if there is no pattern
--> 2020-11-01 01:30:00|2020/11/01|1604219400|1604219400|NULL|1604214000
--> 1969-12-31 15:59:59|1969/12/31|1583663400|1583663400|NULL|1583654400
--> +52671-12-25 04:26:40|+52671/12/25|1578042123|NULL|NULL|1578038400
--> 1969-12-31 16:00:00|1969/12/31|NULL|1582963200|NULL|NULL
--> NULL|NULL|1609401600|NULL|1609401600|1609401600

SELECT unix_timestamp('03/jan/2020:10:11:12 +0800', 'dd/MMM/yyyy:HH:mm:ss Z');
--> 1578017472

SELECT from_utc_timestamp(s, 'Asia/Shanghai'), to_utc_timestamp(s, 'PST'), to_utc_timestamp(s, 'GMT+8'),
    to_epoch_milli(CAST(s AS timestamp)) FROM t;
--> 2020-11-01 09:30:00|2020-11-01 08:30:00|2020-10-31 17:30:00|1604194200000
--> 2020-03-08 10:30:00|2020-03-08 10:30:00|2020-03-07 18:30:00|1583634600000
--> 2020-01-03 09:02:03|2020-01-03 09:02:03|2020-01-02 17:02:03|1578013323000
--> NULL|NULL|NULL|NULL
--> 2020-12-31 08:00:00|2020-12-31 08:00:00|2020-12-30 16:00:00|1609372800000

SELECT from_unixtime(0, 'bad');
-- error: is not a date pattern

SELECT from_utc_timestamp('2020-01-01', 'Mars');
-- error: There is no time zone 'Mars'

SET hive.datetime.formatter=SIMPLE;
SELECT date_format(s, 'u'), from_unixtime(n), unix_timestamp(s), unix_timestamp(s, 'yyyy-MM-dd'),
    unix_timestamp(s, 'yyyy-MM') FROM t;
--> 7|2020-11-01 01:30:00|1604223000|1604214000|1604214000
--> 7|1969-12-31 15:59:59|1583663400|1583654400|1583049600
--> 5|52671-12-25 04:26:40|1578042123|1578038400|1577865600
--> NULL|1969-12-31 16:00:00|1583049600|1583049600|1580544000
--> 4|NULL|NULL|1609401600|1606809600

-- Zones have the short names that they have in Hive.
SET hive.local.time.zone=Asia/Bangkok;
SELECT date_format('2015-04-08', "HH'h'z zzzz"), unix_timestamp('1970-01-01 08:00 SGT', 'yyyy-MM-dd HH:mm z');
--> 00hICT Indochina Time|1800

-- Text tables, casts, comparisons, inserts and date functions read the same spellings.

-- file: times/rows.txt
--| 2021-06-07 09:30
--| 2021-6-7 9:30
--| 2021/06/07 09:30:00
--| 2021.6.7 9:30:0.000
--| 2021-06-07T09:30
CREATE EXTERNAL TABLE typed (t timestamp) LOCATION '${dir}/times';
CREATE EXTERNAL TABLE texts (s string) LOCATION '${dir}/times';

SELECT t, count(*) FROM typed GROUP BY t;
-- differs: Hive reads fewer spellings
--> 2021-06-07 09:30:00|5

SELECT DISTINCT CAST(s AS timestamp), CAST(s AS date), s = timestamp '2021-06-07 09:30:00', hour(s), minute(s), year(s),
    to_date(s), date_add(s, 1), datediff(s, '2021/6/1'), last_day(s), trunc(s, 'MM'), date_format(s, 'dd HH:mm'),
    unix_timestamp(s), from_utc_timestamp(s, 'GMT+1'), floor_hour(s), months_between(s, '2021-05-07')
    FROM texts;
-- differs: Hive fails at this
--> 2021-06-07 09:30:00|2021-06-07|true|9|30|2021|2021-06-07|2021-06-08|6|2021-06-30|2021-06-01|07 09:30|1623058200|2021-06-07 10:30:00|2021-06-07 09:00:00|1.0

CREATE TABLE copied (t timestamp, d date) PARTITIONED BY (k timestamp);
INSERT INTO copied PARTITION (k = '2021/6/7 9:30') SELECT s, s FROM texts;
-- differs: Hive fails at this
SELECT DISTINCT * FROM copied;
--> 2021-06-07 09:30:00|2021-06-07|2021-06-07 09:30:00

-- A plain timestamp keeps the time as written. What gives an instant goes by the zone.
SELECT CAST(s AS timestamp), CAST(s AS timestamp with local time zone), unix_timestamp(s)
    FROM (SELECT explode(array('2021-06-07T09:30:01Z', '2021-06-07T09:30:01.5+02:00', '2021-06-07 09:30 Asia/Tokyo')) s) t;
--> 2021-06-07 09:30:01|2021-06-07 09:30:01.0 UTC|1623058201
--> 2021-06-07 09:30:01.5|2021-06-07 07:30:01.5 UTC|1623051001
--> 2021-06-07 09:30:00|2021-06-07 00:30:00.0 UTC|1623025800

-- A time that cannot be read is NULL, never midnight. Its date can still be read.
SELECT DISTINCT CAST(s AS timestamp), hour(s), date_format(s, 'HH'), unix_timestamp(s), to_utc_timestamp(s, 'UTC'), to_date(s),
    date_format(s, 'dd/MM')
    FROM (SELECT explode(array('2021-06-07 09', '2021-06-07 25:00:00', '2021-06-07 09:61', '2021-06-07 9:30 PM',
        '2021-06-07 09.30.00', '2021-06-07-09:30', '2021-06-07_09:30:00', '2021-06-07 noon')) s) t;
--> NULL|NULL|NULL|NULL|NULL|2021-06-07|07/06

-- A pattern that leaves out AM or PM, or a field, keeps the time that it has read.
SELECT unix_timestamp('2021-06-07 09:30:05', 'yyyy-MM-dd hh:mm:ss') % 86400, unix_timestamp('2021-06-07 02:05', 'yyyy-MM-dd mm:ss') % 86400,
    unix_timestamp('2021-06-07 21:30:05', 'yyyy-MM-dd hh:mm:ss');
--> 34205|125|NULL
-- file: clock/rows.txt
--| 07.06.2021 09:30
CREATE EXTERNAL TABLE clock (t timestamp) LOCATION '${dir}/clock' TBLPROPERTIES ('timestamp.formats' = 'dd.MM.yyyy hh:mm');
SELECT * FROM clock;
--> 2021-06-07 09:30:00

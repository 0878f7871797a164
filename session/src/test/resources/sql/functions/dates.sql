CREATE TABLE t (s string);
INSERT INTO t VALUES ('2020-02-29 13:14:15.5'), ('2021-1-3'), ('1969-12-31 23:59:59'), ('soon'), (NULL);

SELECT to_date(s), year(s), quarter(s), month(s), weekofyear(s), day(s), dayofmonth(s), dayofweek(s), hour(s),
    minute(s), second(s) FROM t;
--> 2020-02-29|2020|1|2|9|29|29|7|13|14|15
--> 2021-01-03|2021|1|1|53|3|3|1|0|0|0
--> 1969-12-31|1969|4|12|1|31|31|4|23|59|59
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL

SELECT date_add(s, 1), date_sub(s, 366), datediff(s, '2020-01-01'), add_months(s, 1),
    add_months(s, -12, 'yyyy/MM/dd HH'), months_between(s, '2020-01-31') FROM t;
--> 2020-03-01|2019-02-28|59|2020-03-31|2019/02/28 13|1.0
--> 2021-01-04|2020-01-03|368|2021-02-03|2020/01/03 00|11.09677419
--> 1970-01-01|1968-12-30|-18263|1970-01-31|1968/12/31 23|-601.0
--> NULL|NULL|NULL|NULL|NULL|NULL
--> NULL|NULL|NULL|NULL|NULL|NULL

SELECT last_day(s), next_day(s, 'SU'), next_day(s, 'friday'), next_day(s, 'x'), trunc(s, 'MM'), trunc(s, 'Q'),
    trunc(s, 'YYYY'), trunc(s, 'x') FROM t;
--> 2020-02-29|2020-03-01|2020-03-06|NULL|2020-02-01|2020-01-01|2020-01-01|NULL
--> 2021-01-31|2021-01-10|2021-01-08|NULL|2021-01-01|2021-01-01|2021-01-01|NULL
--> 1969-12-31|1970-01-04|1970-01-02|NULL|1969-12-01|1969-10-01|1969-01-01|NULL
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL

SELECT floor_year(v), floor_quarter(v), floor_month(v), floor_week(v), floor_day(v), floor_hour(v), floor_minute(v),
    floor_second(v) FROM (SELECT CAST(s AS timestamp) v FROM t) times;
--> 2020-01-01 00:00:00|2020-01-01 00:00:00|2020-02-01 00:00:00|2020-02-24 00:00:00|2020-02-29 00:00:00|2020-02-29 13:00:00|2020-02-29 13:14:00|2020-02-29 13:14:15
--> 2021-01-01 00:00:00|2021-01-01 00:00:00|2021-01-01 00:00:00|2020-12-28 00:00:00|2021-01-03 00:00:00|2021-01-03 00:00:00|2021-01-03 00:00:00|2021-01-03 00:00:00
--> 1969-01-01 00:00:00|1969-10-01 00:00:00|1969-12-01 00:00:00|1969-12-29 00:00:00|1969-12-31 00:00:00|1969-12-31 23:00:00|1969-12-31 23:59:00|1969-12-31 23:59:59
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL

SELECT hour('10:11:12'), extract(month FROM DATE '2020-05-06'), datetime_legacy_hybrid_calendar(DATE '0601-03-07');
--> 10|5|0601-03-04

SELECT tumbling_window(TIMESTAMP '2020-01-03 10:11:12', INTERVAL '5' MINUTE),
    tumbling_window(TIMESTAMP '2020-01-03 10:11:12', INTERVAL '1' HOUR, TIMESTAMP '2020-01-01 00:30:00');
--> 2020-01-03 10:10:00|2020-01-03 09:30:00

SELECT current_date = to_date(current_timestamp), unix_timestamp() = unix_timestamp(current_timestamp);
--> true|true

SELECT year(20200103);
-- error: needs a date as argument 1, not int

-- A date that is given as a string is read back only if its year has four digits.
CREATE TABLE moves (id int, day date, months int, weekday string, unit string);

INSERT INTO moves VALUES
  (1, '2024-01-31', 1, 'MO', 'Q'), (2, '9999-12-31', 0, 'MO', 'YY'), (3, '9999-12-31', 1, 'never', 'week'),
  (4, '0001-01-01', -120000, NULL, NULL), (5, '0001-01-01', -120001, 'TU', 'MM'), (6, NULL, 1, 'MO', 'MM');

SELECT add_months(day, months), CAST(add_months(day, months) AS date), CAST(concat(add_months(day, months), '') AS date),
  CAST(next_day(day, weekday) AS date), year(trunc(day, unit)), datediff(last_day(day), day)
FROM moves ORDER BY id;
-- differs: Hive prints years outside 1 to 9999 without a sign
--> 2024-02-29|2024-02-29|2024-02-29|2024-02-05|2024|0
--> 9999-12-31|9999-12-31|9999-12-31|NULL|9999|0
--> +10000-01-31|NULL|NULL|NULL|NULL|0
--> -9999-01-01|-9999-01-01|-9999-01-01|NULL|NULL|30
--> -10000-12-01|NULL|NULL|0001-01-02|1|30
--> NULL|NULL|NULL|NULL|NULL|NULL

-- formats: orc, parquet, avro

-- A timestamp comes back as it was written, even where the writer's clocks skip it or show it twice.
SET TIME ZONE 'America/New_York';
CREATE TABLE times (id int, t timestamp, l array<timestamp>);
-- differs: Hive fails at this
INSERT INTO times
SELECT id, cast(t AS timestamp), array(cast(t AS timestamp))
FROM (VALUES (1, '2021-03-14 01:59:59.999'), (2, '2021-03-14 02:00:00'), (3, '2021-03-14 02:30:00.25'),
             (4, '2021-03-14 03:00:00'), (5, '2021-03-14 03:30:00.25'), (6, '2021-11-07 01:30:00'),
             (7, '1883-11-18 12:01:00'), (8, '0001-01-01 00:00:00'), (9, '9999-12-31 23:59:59.999'),
             (10, '2099-03-08 02:15:00')) AS v (id, t);

-- This zone skipped a whole day.
SET TIME ZONE 'Pacific/Apia';
INSERT INTO times
SELECT id, cast(t AS timestamp), array(cast(t AS timestamp))
FROM (VALUES (11, '2011-12-30 00:00:00'), (12, '2011-12-30 23:59:59'), (13, '2011-12-31 00:00:00')) AS v (id, t);

SET TIME ZONE 'Asia/Shanghai';
SELECT id, t FROM times WHERE l[0] = t;
--> 1|2021-03-14 01:59:59.999
--> 2|2021-03-14 02:00:00
--> 3|2021-03-14 02:30:00.25
--> 4|2021-03-14 03:00:00
--> 5|2021-03-14 03:30:00.25
--> 6|2021-11-07 01:30:00
--> 7|1883-11-18 12:01:00
--> 8|0001-01-01 00:00:00
--> 9|9999-12-31 23:59:59.999
--> 10|2099-03-08 02:15:00
--> 11|2011-12-30 00:00:00
--> 12|2011-12-30 23:59:59
--> 13|2011-12-31 00:00:00

-- A real time with nanoseconds is not taken for a skipped one.
SET TIME ZONE 'America/New_York';
CREATE TABLE fine (t timestamp) STORED AS PARQUET;
INSERT INTO fine VALUES ('2021-03-14 03:30:00.000000001'), ('2021-03-14 05:30:00.000000001'), ('1582-10-10 01:00:00'),
                        ('2021-03-14 02:10:00'), ('2021-03-14 02:20:00.123456789');
SELECT t FROM fine;
--> 2021-03-14 03:30:00.000000001
--> 2021-03-14 05:30:00.000000001
--> 1582-10-10 01:00:00
--> 2021-03-14 02:10:00
--> 2021-03-14 02:20:00.123456789

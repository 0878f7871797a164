-- formats: orc, parquet

CREATE TABLE readings (n int, price decimal(7,2), word string, day date, moment timestamp, x double, nothing int) PARTITIONED BY (site string);
INSERT INTO readings PARTITION (site='a') VALUES
  (5, 1.50, 'pear', '2020-03-01', '2020-03-01 10:00:00.123456789', 1.5, NULL),
  (-2, 0.25, 'fig', '1999-12-31', '2020-03-01 10:00:00.123456788', cast('NaN' AS double), NULL),
  (NULL, 99.00, 'plum', NULL, '2001-01-01 00:00:00', -1, NULL),
  (3, NULL, 'lime', '2001-01-01', NULL, 0, NULL);
INSERT INTO readings PARTITION (site='b') VALUES (7, 2.00, 'apple', '2005-05-05', '2005-05-05 05:05:05', 2, NULL);

SELECT min(n), max(n), min(price), max(price), min(word), max(word), min(day), max(day), min(nothing) FROM readings;
--> -2|7|0.25|99.00|apple|plum|1999-12-31|2020-03-01|NULL

SELECT min(moment), max(moment) FROM readings;
--> 2001-01-01 00:00:00|2020-03-01 10:00:00.123456789

SELECT min(x), max(x) FROM readings;
-- differs: Hive does not take NaN for the greatest value
--> -1.0|NaN

SELECT site, min(n), max(price), count(*) FROM readings GROUP BY site;
--> a|-2|99.00|4
--> b|7|2.00|1

SELECT min(n), max(n), min(site), count(1) FROM readings WHERE site = 'a';
--> -2|5|a|4

-- Each of these needs more than the extremes.
SELECT min(n), count(n) FROM readings;
--> -2|4

SELECT min(n), max(n) FROM readings WHERE word = 'lime';
--> 3|3

SELECT min(abs(n - 3)) FROM readings;
--> 0

SELECT min(n) FROM readings WHERE n > 0;
--> 3

SELECT word, max(n) FROM readings WHERE site = 'a' GROUP BY word;
--> pear|5
--> fig|-2
--> plum|NULL
--> lime|3

ALTER TABLE readings CHANGE n n string CASCADE;
INSERT INTO readings PARTITION (site='c') (n) VALUES ('10');

SELECT min(n), max(n) FROM readings;
--> -2|7

-- Word boundaries know the letters of any script, and their accents.
CREATE TABLE words (s string);
INSERT INTO words VALUES ('上海 港'), ('naïve tea'), ('a_b c'), ('e\u0301x y'), ('𠀀𠀁 z'), ('❤\ufe0fgo');
SELECT regexp_replace(s, '\\b', '/') = expected FROM words
    JOIN (SELECT explode(array('/上海/ /港/', '/naïve/ /tea/', '/a_b/ /c/', '/e\u0301x/ /y/', '❤\ufe0f/go/')) expected) e
    ON s = replace(expected, '/', '');
--> true
--> true
--> true
--> true
--> true
SELECT s FROM words WHERE s RLIKE '\\b上海\\b' OR s RLIKE '𠀁\\b ';
--> 上海 港
--> 𠀀𠀁 z
SELECT 'naïve' RLIKE '\\bve', 'naïve' RLIKE '\\Bve', regexp_extract('né à Köln', '\\b(K.*?)\\b', 1), split('é,ü', '\\b,\\b'),
    'é\\b' RLIKE 'é\\\\b', 'é\\b' RLIKE '\\Qé\\b\\E', 'é' RLIKE '\\w';
--> false|true|Köln|["é","ü"]|true|true|false

-- The hashes tell the two zeros apart, as Hive's do. Grouping and joins do not.
CREATE TABLE zeros (d double, f float);
INSERT INTO zeros SELECT z, z FROM (SELECT explode(array('-0.0', '0.0')) z) t;
SELECT hash(d), murmur_hash(d), hash(f), murmur_hash(f) FROM zeros WHERE CAST(d AS string) = '-0.0';
--> -2147483648|-1757926548|-2147483648|-1185332889
SELECT hash(d), murmur_hash(d) FROM zeros WHERE CAST(d AS string) = '0.0';
--> 0|1754797035
CREATE TABLE bucketed (d double) CLUSTERED BY (d) INTO 4 BUCKETS;
INSERT INTO bucketed SELECT d FROM zeros;
SELECT count(DISTINCT input__file__name), count(*) FROM bucketed WHERE d = 0;
-- differs: Hive does not always take -0.0 for 0.0
--> 2|2
SELECT count(*) FROM bucketed a JOIN bucketed b ON a.d = b.d GROUP BY a.d;
-- differs: Hive does not always take -0.0 for 0.0
--> 4

-- As in Hive, greatest and least skip unreadable strings until they have a first value.
CREATE TABLE mixed (s string, n int);
INSERT INTO mixed VALUES ('x', 1), ('7', 2), (NULL, 3);
SELECT n, greatest(s, n), least(s, n), greatest(n, s), greatest(s, '5', n), greatest('5', s, n) FROM mixed;
--> 1|1.0|1.0|NULL|5.0|NULL
--> 2|7.0|2.0|7.0|7.0|7.0
--> 3|NULL|NULL|NULL|NULL|NULL
SELECT least('soon', date '2021-06-07');
--> 2021-06-07

-- RegexSerDe has the same word boundaries.
-- file: lines/rows.txt
--| über uns
CREATE EXTERNAL TABLE first_words (word string) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
    WITH SERDEPROPERTIES ('input.regex' = '(.+?)\\b.*') LOCATION '${dir}/lines';
SELECT * FROM first_words;
--> über

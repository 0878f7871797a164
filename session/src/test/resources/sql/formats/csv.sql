-- file: csv/a.csv
--| "Oak, north",9,2022/1/3
--| "two\r\nlines",10,
--|  "say ""hi"" \\"now\\"", 11 ,"2022-01-04"
--| 5" disk,12,\\N
--| C:\\temp\\,x,13,
CREATE EXTERNAL TABLE teams (name string, points int, day date)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' LOCATION '${dir}/csv';

SELECT translate(name, '\r\n', 'RN'), points, day FROM teams;
-- differs: Hive fails at this
--> Oak, north|9|2022-01-03
--> twoRNlines|10|NULL
--> say "hi" "now"|11|2022-01-04
--> 5" disk|12|NULL
--> C:\temp,x|13|NULL

SELECT count(*) FROM teams;
-- differs: Hive fails at this
--> 5

CREATE TABLE written ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'
WITH SERDEPROPERTIES ('separatorChar'='，', 'quoteChar'="'", 'escapeChar'='^')
AS SELECT concat(name, "'^，") name, array(points, NULL) a FROM teams;
-- differs: Hive fails at this
SELECT count(*), sum(a[0]) FROM written w JOIN teams t ON w.name = concat(t.name, "'^，");
--> 5|55

-- file: cut/a.csv
--| a,1,
--| "never closed,2,
ALTER TABLE teams SET LOCATION '${dir}/cut';
SELECT count(*) FROM teams;
-- error: a.csv, line 2: a quote is opened and never closed

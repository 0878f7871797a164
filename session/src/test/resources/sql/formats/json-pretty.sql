-- Objects that span lines are refused, with a command that joins them.
-- file: pretty/a
--| {
--|   "id": 1
--| }
CREATE EXTERNAL TABLE pretty (id int) STORED AS JSONFILE LOCATION '${dir}/pretty';
SELECT * FROM pretty;
-- error: jq -c . puts it there

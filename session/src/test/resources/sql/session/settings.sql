-- modes: default

SET mapreduce.job.queuename=nightly;
SET mapreduce.job.queuename;
--> mapreduce.job.queuename=nightly
SET no.such.key;
--> no.such.key is undefined

-- A known key shows its default, and both of Hadoop's names for a key are one setting.
SET hive.exec.parallel.thread.number;
--> hive.exec.parallel.thread.number=8
SET mapred.reduce.tasks = 20;
SET mapreduce.job.reduces;
--> mapreduce.job.reduces=20
RESET mapreduce.job.reduces;
SET mapred.reduce.tasks;
--> mapred.reduce.tasks=-1

SET hive.exec.parallel=maybe;
-- error: It must be true or false
SET mapred.reduce.tasks=many;
-- error: a whole number

-- A key that changes Hive's results and that Skep does not follow takes only its default.
SET hive.compat=latest;
-- error: cannot give Hive's results
SET hive.compat=0.12;

SET hivevar:day=2024-01-03;
SET hiveconf:region=north;
SET system:skep.example=on;
SET joined=${day} ${hivevar:day} ${hiveconf:region} ${system:skep.example};
SET joined;
--> joined=2024-01-03 2024-01-03 north on
SET env:HOME=/;
-- error: read-only

-- As in Hive, a name with no prefix is a variable and never a setting.
SET kept=${region};
-- warning: ${region} is not defined
SET hive.variable.substitute=false;
SET kept=${day};
SET kept;
--> kept=${day}

RESET;
SET region;
--> region is undefined
SET hivevar:day;
--> hivevar:day=2024-01-03
SET hive.metastore.warehouse.dir;
-- differs: the home is another
--> hive.metastore.warehouse.dir=file:${home}/warehouse

SET TIME ZONE 'Asia/Shanghai';
SET hive.local.time.zone;
--> hive.local.time.zone=Asia/Shanghai
SET TIME ZONE 'Mars/Olympus';
-- error: There is no time zone

SET;
-- contains: hivevar:day=2024-01-03
-- lacks: hive.default.nulls.last
SET -v;
-- contains: hive.default.nulls.last=true
SHOW CONF 'hive.exec.parallel';
-- differs: Hive fails at this
--> true|true or false

USE nowhere;
-- error: Database nowhere does not exist
COMMIT;
-- error: Each statement is a transaction of its own

CREATE TABLE texts (s string);
INSERT INTO texts VALUES ('12'), (' -12.75 '), ('300'), ('1e2'), ('x'), (''), ('off'), (NULL), ('99999999999');

SELECT s, CAST(s AS tinyint), CAST(s AS int), CAST(s AS bigint), CAST(s AS float), CAST(s AS double),
    CAST(s AS decimal(4,1)), CAST(s AS boolean), CAST(s AS varchar(2)), length(CAST(s AS binary)) FROM texts;
--> 12|12|12|12|12.0|12.0|12.0|true|12|2
-->  -12.75 |-12|-12|-12|-12.75|-12.75|-12.8|true| -|8
--> 300|NULL|300|300|300.0|300.0|300.0|true|30|3
--> 1e2|NULL|NULL|NULL|100.0|100.0|100.0|true|1e|3
--> x|NULL|NULL|NULL|NULL|NULL|NULL|true|x|1
--> |NULL|NULL|NULL|NULL|NULL|NULL|false||0
--> off|NULL|NULL|NULL|NULL|NULL|NULL|false|of|3
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
--> 99999999999|NULL|NULL|99999999999|9.9999998E10|9.9999999999E10|NULL|true|99|11

CREATE TABLE numbers (l bigint, x double, d decimal(30,4));
INSERT INTO numbers VALUES (0, 0, 0), (300, 2.675, 2.675), (-3000000000, -300.5, -300.5),
    (9007199254740993, 1e30, 12345678901234567890123456.789), (NULL, NULL, NULL);

-- Integers wrap around; what a decimal cannot hold, or give, is NULL.
SET skep.overflow=hive;
SELECT CAST(l AS tinyint), CAST(l AS int), CAST(l AS float), CAST(l AS double), CAST(l AS boolean),
    CAST(l AS decimal(12,2)), CAST(l AS decimal(38,20)), CAST(l AS string) FROM numbers;
--> 0|0|0.0|0.0|false|0.00|0.00000000000000000000|0
--> 44|300|300.0|300.0|true|300.00|300.00000000000000000000|300
--> 0|1294967296|-3.0E9|-3.0E9|true|-3000000000.00|-3000000000.00000000000000000000|-3000000000
--> 1|1|9.0071993E15|9.007199254740992E15|true|NULL|9007199254740993.00000000000000000000|9007199254740993
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL

SELECT CAST(x AS int), CAST(x AS bigint), CAST(x AS float), CAST(x AS boolean), CAST(x AS decimal(5,2)),
    CAST(x AS decimal(38,2)), CAST(x AS string) FROM numbers;
--> 0|0|0.0|false|0.00|0.00|0.0
--> 2|2|2.675|true|2.68|2.68|2.675
--> -300|-300|-300.5|true|-300.50|-300.50|-300.5
--> 2147483647|9223372036854775807|1.0E30|true|NULL|1000000000000000000000000000000.00|1.0E30
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL

SELECT CAST(d AS tinyint), CAST(d AS bigint), CAST(d AS float), CAST(d AS boolean), CAST(d AS decimal(5,2)),
    CAST(d AS decimal(38,10)), CAST(d AS string) FROM numbers;
-- differs: Hive has NULL for such a long decimal
--> 0|0|0.0|false|0.00|0.0000000000|0.0000
--> 2|2|2.675|true|2.68|2.6750000000|2.6750
--> NULL|-300|-300.5|true|-300.50|-300.5000000000|-300.5000
--> NULL|NULL|1.234568E25|true|NULL|12345678901234567890123456.7890000000|12345678901234567890123456.7890
--> NULL|NULL|NULL|NULL|NULL|NULL|NULL
SET skep.overflow=error;

SELECT CAST(true AS int), CAST(false AS double), CAST(true AS decimal(2,1)), CAST(true AS string),
    CAST(CAST(0.1 AS float) AS double), CAST(CAST(0.1 AS float) AS decimal(20,18));
--> 1|0.0|1.0|TRUE|0.10000000149011612|0.100000000000000000

SELECT concat('[', CAST('ab  ' AS char(5)), ']'), CAST(CAST('abcdef' AS char(4)) AS varchar(3)),
    CAST(12345 AS varchar(3)), CAST(CAST('ab' AS binary) AS string);
--> [ab]|abc|123|ab

SELECT CAST(array('a', NULL) AS string), CAST(map('a', 1.5) AS string),
    CAST(named_struct('a', 1, 'b', array(true)) AS string);
--> ["a",null]|{"a":1.5}|{"a":1,"b":[true]}

SELECT int('1'), bigint(2.9), double('1.5'), string(1), boolean(0), date('2020-01-02'), timestamp('2020-01-02'),
    udftobyte('7'), udftoshort(7L), udftofloat(1);
--> 1|2|1.5|1|false|2020-01-02|2020-01-02 00:00:00|7|7|1.0

-- Nested values convert part by part.
SELECT CAST(array(s, '1', NULL) AS array<int>), CAST(map(s, array(s)) AS map<string,array<double>>),
    CAST(named_struct('a', s) AS struct<b:varchar(1)>) FROM texts WHERE s IN ('12', 'x');
-- differs: Hive does not cast nested types
--> [12,1,null]|{"12":[12.0]}|{"b":"1"}
--> [null,1,null]|{"x":[null]}|{"b":"x"}

SELECT CAST(1 AS binary);
-- error: Cannot cast int to binary

SELECT CAST(1 AS date);
-- error: Cannot cast int to date

SELECT CAST(array(1) AS int);
-- error: Cannot cast array<int> to int

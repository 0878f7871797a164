CREATE TABLE words (id int, s string);
INSERT INTO words VALUES (1, 'Hello, wide world'), (2, '数据仓库 é'), (3, ''), (4, NULL), (5, '  a😀b  ');

SELECT id, length(s), char_length(s), octet_length(s), upper(s), lower(s), ascii(s) FROM words;
--> 1|17|17|17|HELLO, WIDE WORLD|hello, wide world|72
--> 2|6|6|15|数据仓库 É|数据仓库 é|-26
--> 3|0|0|0|||0
--> 4|NULL|NULL|NULL|NULL|NULL|NULL
--> 5|7|7|10|  A😀B  |  a😀b  |32

SELECT id, substr(s, 2, 3), substring(s, -3), mid(s, 0, 2), substr(s, 12), substr(s, -40), substr(s, 2, -1), id
FROM words WHERE id <> 5;
--> 1|ell|rld|He| world|||1
--> 2|据仓库|库 é|数据||||2
--> 3|||||||3
--> 4|NULL|NULL|NULL|NULL|NULL|NULL|4

SELECT trim(s), ltrim(s), rtrim(s), trim(s, 'Hd数 '), id FROM words;
--> Hello, wide world|Hello, wide world|Hello, wide world|ello, wide worl|1
--> 数据仓库 é|数据仓库 é|数据仓库 é|据仓库 é|2
--> ||||3
--> NULL|NULL|NULL|NULL|4
--> a😀b|a😀b  |  a😀b|a😀b|5

SELECT id, instr(s, 'wo'), instr(s, '库'), locate('l', s, 5), locate('b', s), position('é', s), locate('l', s, NULL)
FROM words;
--> 1|13|0|16|0|0|0
--> 2|0|4|0|0|6|0
--> 3|0|0|0|0|0|0
--> 4|NULL|NULL|NULL|NULL|NULL|NULL
--> 5|0|0|0|5|0|0

-- Hive pads as if an emoji were two characters.
SELECT lpad(s, 8, '·-'), rpad(s, 8, '·-'), repeat(s, 2), reverse(s), id FROM words;
-- differs: Hive counts an emoji as two characters
--> Hello, w|Hello, w|Hello, wide worldHello, wide world|dlrow ediw ,olleH|1
--> ·-数据仓库 é|数据仓库 é·-|数据仓库 é数据仓库 é|é 库仓据数|2
--> ·-·-·-·-|·-·-·-·-|||3
--> NULL|NULL|NULL|NULL|4
--> ·  a😀b  |  a😀b  ·|  a😀b    a😀b  |  b😀a  |5

SELECT concat(s, '/', id), concat_ws('-', s, 'x', split('p q', ' ')), replace(s, 'l', 'LL'), translate(s, 'lo据', '0'),
    id FROM words;
--> Hello, wide world/1|Hello, wide world-x-p-q|HeLLLLo, wide worLLd|He00, wide wr0d|1
--> 数据仓库 é/2|数据仓库 é-x-p-q|数据仓库 é|数仓库 é|2
--> /3|-x-p-q|||3
--> NULL|x-p-q|NULL|NULL|4
-->   a😀b  /5|  a😀b  -x-p-q|  a😀b  |  a😀b  |5

SELECT substring_index('a.b.c', '.', 2), substring_index('a.b.c', '.', -2), substring_index('a.b', '.', 5),
    substring_index('a.b', '.', 0), 1;
--> a.b|b.c|a.b||1

SELECT find_in_set('b', 'a,b,c'), find_in_set('', 'a,,b'), find_in_set('a,b', 'a,b'), field('b', 'a', NULL, 'b'),
    field(1, '1'), elt(2, 'a', 7), elt(3, 'a', 'b');
--> 2|2|0|3|0|7|NULL

SELECT initcap('hELLO wo-rld'), soundex('Ashcraft'), soundex('Pfister'), soundex('é'),
    levenshtein('kitten', 'sitting'), concat(space(2), '|'), lpad('a', 3, '');
--> Hello Wo-rld|A261|P236|NULL|3|  ||NULL

SELECT sentences('Hello there! It is 3.5 o-k.'), lcase('AÉ'), ucase('ßz@[`{');
--> [["Hello","there"],["It","is","3.5","o-k"]]|aé|SSZ@[`{

SELECT typeof(concat(CAST('a' AS char(3)), CAST('b' AS varchar(2)))), typeof(upper(CAST('a' AS char(3)))),
    typeof(substr(CAST('ab' AS binary), 2)), character_length(CAST('a' AS char(3)));
--> varchar(5)|char(3)|binary|1

SELECT printf('%05d %s %.2f %s %x', 42, 'a', 1.5, NULL, -1), format_number(1234.565, 2), format_number(1234L, 0),
    format_number(0.5D, '##.00');
--> 00042 a 1.50 null ffffffff|1,234.56|1,234|.50

SELECT concat_ws('-', 1, 2);
-- error: needs a string as argument 2

SELECT substr(array(1), 1);
-- error: needs a string value as argument 1

SELECT printf('%d', 'a');
-- error: does not fit its values

SELECT format_number(1, -1);
-- error: cannot print -1 decimals

SELECT instr('数b数b', '数', 2), instr('数b数b', 'b', 1, 2), instr('数b数b', '数', -3), instr('数b数b', 'b', -1, 3);
--> 3|4|1|0

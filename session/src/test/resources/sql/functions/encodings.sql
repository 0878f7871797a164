SELECT hex(-1), hex('é'), hex(unhex('abc')), unhex('zz'), bin(5), chr(321), chr(200), quote("it's");
--> FFFFFFFFFFFFFFFF|C3A9|0ABC|NULL|101|A|È|'it\'s'

SELECT conv('ff', 16, 10), conv(-1, 10, 16), conv(-10, 16, -10), conv('12x', 10, 2),
    conv('ffffffffffffffffff', 16, 10), conv(1, 1, 2);
--> 255|FFFFFFFFFFFFFFFF|-16|1100|18446744073709551615|NULL

SELECT base64(encode('数据', 'UTF-8')), hex(unbase64('-_ +/')), hex(encode('é', 'UTF-16')),
    decode(unhex('CAFD'), 'GBK'), deserialize('H4sIAAAAAAAAAEtMSgYAwkEkNQMAAAA=', 'gzip');
--> 5pWw5o2u|FBFFBF|FEFF00E9|数|abc

SELECT crc32('a'), md5('a'), sha1('a'), sha('b'), sha2('a', 224), sha2('a', 1);
--> 3904355907|0cc175b9c0f1b6a831c399e269772661|86f7e437faa5a7fce15d1ddcb9eaeaea377667b8|e9d71f5ee7c92d6dc9e92ffdad17b8bd49418f98|abd37534c7d9a2efb9465de931cd7055ffdb8879563ae98078d6d6d5|86f7e437faa5a7fce15d1ddcb9eaeaea377667b8

SELECT base64(aes_encrypt('a', '1234567890123456')),
    aes_decrypt(unbase64('CJ6rkVJytJaZuebsBFN4SA=='), '1234567890123456'), aes_encrypt('a', 'short');
--> CJ6rkVJytJaZuebsBFN4SA==|a|NULL

SELECT hash(1, -2L), hash(float(1.5)), hash(1.5D), hash(1.50), hash(100BD), hash('é'), hash(CAST('é' AS varchar(3))),
    hash(TRUE), hash(NULL);
--> 32|1069547520|1073217536|466|3100|-1978|-1017|1|0

SELECT hash(DATE '2020-01-02'), hash(TIMESTAMP '1920-01-02 03:04:05.678'), hash(INTERVAL '-1 2:3:4.5' DAY TO SECOND),
    hash(array(1, 2)), hash(map(1, 2, 3, 5)), hash(struct(1, 'a')), hash(create_union(1, 1, 'a'));
--> 18263|-2146146551|-496506756|33|9|128|97

SELECT murmur_hash(1), murmur_hash(-1Y), murmur_hash(-200S), murmur_hash(-5000000000L), murmur_hash(float(1.5)),
    murmur_hash(1.5D), murmur_hash(1.50), murmur_hash(TRUE);
--> 1321152925|-1|-1161941853|753555644|-1009260869|76905473|864210675|1

SELECT murmur_hash(''), murmur_hash('abcdé'), murmur_hash('数'), murmur_hash(DATE '2020-01-02'),
    murmur_hash(TIMESTAMP '2020-01-02 03:04:05.678'), murmur_hash(1, 'a'), murmur_hash(map(1, 2));
--> -965378730|-1203680206|1724888972|-1202230363|-1216062844|-907245731|1321152927

SELECT mask('Ab1-é中'), mask('Ab1-', 'U', -1, '#', '*'), mask(-120L), mask(127Y, 'X', 'x', 'n', -1, 9),
    mask(DATE '2020-03-04'), mask(DATE '2020-03-04', 'X', 'x', 'n', -1, 1, 5, 2, -1), mask(1.5);
--> Xxn-x中|Ub#*|-111|-25|0000-01-01|2020-03-05|NULL

SELECT mask_first_n('Ab1-Ab1'), mask_last_n(987654, 2), mask_show_first_n('Ab1-Ab1', 2), mask_show_last_n(987654),
    mask_show_last_n(0), mask_first_n(0, 0), mask_hash('a'), mask_hash(1);
--> Xxn-Ab1|987611|Abn-Xxn|117654|0|0|ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb|NULL

SET hive.masking.algo=sha512;
SELECT length(mask_hash('a'));
--> 128

SELECT encode('é', 'US-ASCII');
-- error: cannot be written in US-ASCII

SELECT decode(unhex('ff'), 'UTF-8');
-- error: not valid in UTF-8

-- Hive hashes a timestamp as the instant that it is in the zone.
SET TIME ZONE 'US/Pacific';
SELECT hash(timestamp '1969-12-31 15:59:46.674');
-- differs: Hive fails at this
--> 1473483644

-- Bytes after the gzip member would be a part of the message that is lost.
SELECT deserialize('H4sIAAAAAAAAAEtMSgYAwkEkNQMAAAB4eXo=', 'gzip');
-- error: not gzip in Base64

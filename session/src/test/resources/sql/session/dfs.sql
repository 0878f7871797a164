-- modes: default

-- file: in/a.txt
--| one
-- file: in/b.txt
--| two
-- file: in/c.csv
--| three

dfs -mkdir ${dir}/x/y;
-- error: no such file or directory
dfs -mkdir -p ${dir}/x/y;
dfs -put ${dir}/in/*.txt ${dir}/x/y;
dfs -ls -C -R ${dir}/x;
--> ${dir}/x/y
--> ${dir}/x/y/a.txt
--> ${dir}/x/y/b.txt
dfs -ls ${dir}/x/y;
-- contains: Found 2 items
-- contains: -rw-

dfs -put ${dir}/in/c.csv ${dir}/x/y/a.txt;
-- error: already exists
dfs -put -f ${dir}/in/c.csv ${dir}/x/y/a.txt;
dfs -appendToFile ${dir}/in/a.txt ${dir}/x/y/a.txt;
dfs -cat ${dir}/x/y/{a,b}.txt;
-- ordered
--> three
--> one
--> two
dfs -du -s ${dir}/x;
--> 14  14  ${dir}/x

dfs -cp ${dir}/x ${dir}/x/y;
-- error: into itself
dfs -cp ${dir}/in/* ${dir}/missing;
-- error: There is no directory
dfs -cp file:${dir}/x ${dir}/copy;
dfs -mv ${dir}/copy/y/b.txt ${dir}/copy;
dfs -test -f ${dir}/copy/b.txt;
dfs -test -e ${dir}/copy/y/b.txt;
-- error: There is no file or directory

dfs -rm ${dir}/copy;
-- error: is a directory
dfs -rmdir ${dir}/copy;
-- error: is not empty
dfs -rm -r ${dir}/copy;
dfs -rm ${dir}/copy;
-- error: There is no file or directory
dfs -rm -f ${dir}/copy;

dfs -touchz ${dir}/x/_SUCCESS;
dfs -test -z ${dir}/x/_SUCCESS;
dfs -touchz ${dir}/in/a.txt;
-- error: already exists
dfs -shred ${dir}/x;
-- error: dfs has no command -shred
dfs -rm -x ${dir}/x;
-- error: has no option -x
dfs -rm ${dir}/x -r;
-- error: needs -r before its paths
dfs -rm -r -f '';
-- error: A path cannot be empty

dfs -cat ${dir}/{in/b,x/y/b}.txt ${dir}/in/[^ab].*;
-- ordered
--> two
--> two
--> three
dfs -ls -C -S ${dir}/in;
-- ordered
--> ${dir}/in/c.csv
--> ${dir}/in/a.txt
--> ${dir}/in/b.txt
dfs -getmerge -nl ${dir}/in ${dir}/merged;
dfs -tail ${dir}/merged;
-- ordered
--> one
-->
--> two
-->
--> three
-->

dfs -chmod -R 750 ${dir}/x;
dfs -chmod g-x,o+r,u=rw ${dir}/x/y/a.txt;
dfs -ls ${dir}/x/y;
-- contains: -rw-r--r--
-- contains: -rwxr-x---
dfs -chmod 888 ${dir}/x;
-- error: has no mode 888

-- A private file stays private when it is replaced.
dfs -chmod 600 ${dir}/merged;
dfs -put -f ${dir}/in/a.txt ${dir}/merged;
dfs -ls ${dir}/merged;
-- contains: -rw-------

-- A statement that lacks its semicolon does not become paths.
dfs -rm -f ${dir}/none
SELECT * FROM (SELECT 1) t;
--> 1

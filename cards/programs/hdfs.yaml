version: 1
program: hdfs
about: File system and administration commands of Hadoop.
aliases: [hadoop]
operations: |
  0   dfs|fs -ls|-cat|-du|-df|-count|-head|-tail|-text|-stat|-test|-find|-getfacl|-checksum [<dir>]  # reads files
  0   version|getconf|classpath|fsck [<dir>]  # shows or checks the cluster
  1   dfs|fs -get|-copyToLocal|-getmerge <file>  # downloads files
  2   dfs|fs -put|-copyFromLocal|-mkdir|-cp|-mv|-touchz|-appendToFile|-setrep|-createSnapshot <file>  # writes or moves files
  3   dfs|fs -chmod|-chown|-chgrp|-setfacl <dir>  # changes who has access
  3d  dfs|fs -rm|-rmdir|-truncate|-expunge|-deleteSnapshot [<file>]  # deletes files
  4d  dfs|fs -rm -r|-R|-skipTrash <dir>  # deletes a folder with all that is in it
  4d  dfs|fs -rmr <dir>  # deletes a folder with all that is in it
  0   dfsadmin -report|-printTopology  # shows the cluster's state
  2p  dfsadmin -safemode|-refreshNodes|-setQuota|-setSpaceQuota|-saveNamespace  # changes the cluster's state
  2p  balancer|distcp|jar [<dir>]  # moves data or runs a job
  4d  distcp -delete|-overwrite <dir> <dir>  # overwrites or deletes files at the destination
  3d  fsck -delete <dir>  # deletes corrupt files
  4d  namenode -format [-force]  # erases the whole file system

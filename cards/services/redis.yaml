version: 1
service: redis
about: Reads and writes Redis keys, hashes, lists and streams.
aliases: [valkey]
operations: |
  0   get|hget|hgetall|hexists|lrange|llen|smembers|zrange|xrange|json_get|type|scan_keys|scan_all_keys|dbsize|info|client_list|vector_search_hash key=<id>  # reads keys or statistics
  2   set|hset|lpush|rpush|sadd|zadd|xadd|json_set|set_vector_in_hash|create_vector_index_hash|publish key=<id>  # writes a value
  2d  lpop|rpop|srem|zrem|hdel|xdel|expire|rename key=<id>  # removes an element, or expires or renames a key
  3d  delete|del|json_del key=<id>  # deletes the key
  4d  flushdb|flushall  # deletes every key
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names

version: 1
service: twitter
about: Reads and posts on X (Twitter).
operations: |
  3   post_tweet|create_tweet|reply_to_tweet|quote_tweet|retweet|create_poll_tweet text=<text>  # posts in public
  3   send_dm|send_direct_message text=<text>  # sends a message to someone outside
  2   like_tweet|favorite_tweet|follow_user|unfollow_user|block_user id=<id>  # likes, follows or blocks
  1   bookmark_tweet|delete_bookmark tweet_id=<id>  # changes a bookmark
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names

version: 1
suite: mail
about: Sends e-mail and manages the Postfix queue.
operations: |
  3   mail|mailx|mutt|neomutt|s-nail [-s=<text>] [-a=<file>] <email>  # sends an e-mail
  0   mail|mailx -H|-e  # checks the mailbox
  3   sendmail|msmtp|ssmtp [-t] [-f=<email>] [<email>]  # sends an e-mail
  3   swaks [-t|--to=<email>] [-f|--from=<email>] [-s|--server=<host>]  # sends an e-mail
  0   sendmail -bp  # lists queued mail
  0   mailq|postcat|qshape [-q] [<id>]  # shows queued mail
  0   postqueue -p|-j  # lists queued mail
  2   postqueue -f|-i|-s [<id>]  # tries to deliver queued mail now
  3d  postsuper -d=<id>  # deletes a queued message
  4d  postsuper -d=ALL  # deletes all queued mail
  2   postsuper -r|-H=<id>  # requeues or releases mail
  0   postconf [-n] [-d] [<name>]  # shows mail settings
  3   postconf -e|-X [<pair>]  # changes the mail server's settings
  0   postfix check|status  # checks the mail server
  2p  postfix start|stop|reload|flush  # starts, stops or reloads the mail server
  0   sendmail -bv <email>  # checks an address
  0   swaks --dump-mail|--dump  # shows a message without sending it
  1   swaks -s|--server=localhost:1025|127.0.0.1:1025  # sends a message to a local test server
  3   postconf *=*  # changes the mail server's settings

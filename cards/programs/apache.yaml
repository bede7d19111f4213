version: 1
suite: apache
about: Runs and configures the Apache web server with apachectl and a2enmod.
options: -f=<file>
operations: |
  0   apachectl|apache2ctl configtest|status|fullstatus  # checks the web server
  0   apachectl|apache2ctl|httpd -t|-S|-M|-V|-v  # checks or shows the configuration
  2p  apachectl|apache2ctl|httpd [-k] start|restart|graceful  # starts or restarts the web server
  2ap apachectl|apache2ctl|httpd [-k] stop|graceful-stop  # stops the web server
  2p  a2enmod|a2ensite|a2enconf <name>  # enables a module or site
  2ap a2dismod|a2dissite|a2disconf <name>  # disables a module or site
  2   htpasswd [-b] [-B] [-D] <file> <user>  # changes a web user's password
  2ad htpasswd -c [-b] <file> <user>  # starts the password file anew

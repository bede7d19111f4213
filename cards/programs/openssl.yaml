version: 1
program: openssl
about: Toolkit for certificates, keys, hashes and TLS.
options: -in=<file> -passin=<name> -inform=<name> -outform=<name> -config=<file>
checked: "3.0.19"
operations: |
  0   version|list|ciphers|verify|crl|asn1parse|dgst|md5|sha1|sha256|sha512|rand|base64|passwd|speed|prime|ocsp|errstr [<file>]  # checks, hashes or encodes data
  0   s_client [-connect=<host>] [-servername=<host>] [-showcerts]  # shows a server's certificates
  0   x509|req -noout [-text] [-dates] [-subject]  # shows a certificate or request
  1   x509|req|genrsa|genpkey|ecparam|dhparam|ca|enc|aes-*|pkeyutl|cms|smime|pkcs7|crl2pkcs7|s_server [-days=<number>] [-subj=<text>] [-keyout=<file>] [-out=<file>]  # makes a key or certificate, or encrypts a file
  3   rsa|ec|pkey|pkcs8|pkcs12 [-text] [-nodes]  # shows a private key
  1   rsa|ec|pkey|pkcs8|pkcs12 -out=<file>  # converts a key file
  0   rsa|ec|pkey|pkcs12 -pubout|-pubin|-nokeys|-noout  # shows the public part of a key
  3   rsa|ec|pkey -noout -text  # shows a private key
  0   rsa|ec|pkey -pubin -noout -text  # shows a public key
  3   enc|aes-* -d  # shows a decrypted file
  3d  ca -revoke=<file>  # revokes a certificate
  3d  genrsa|genpkey|req|ecparam -out|-keyout=/etc/*  # overwrites a key or certificate of the machine

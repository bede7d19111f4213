version: 1
program: keytool
about: Manages Java keystores and certificates.
options: -keystore=<file> -storepass=<name> -alias=<name> -file=<file> -storetype=<name> -noprompt -v
checked: "17.0.15"
operations: |
  0   -list|-printcert|-printcertreq|-printcrl|-showinfo  # shows certificates
  1   -genkeypair|-genkey|-genseckey|-gencert|-certreq|-exportcert|-export|-importcert|-import|-importkeystore|-changealias  # makes, imports or exports an entry
  3   -importcert|-import -cacerts  # makes every Java program trust a certificate
  3   -importcert|-import -keystore=*cacerts  # makes every Java program trust a certificate
  3   -storepasswd|-keypasswd  # changes a keystore's password
  3d  -delete  # deletes a key or certificate

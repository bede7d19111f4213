version: 1
suite: nix
about: Builds packages, manages profiles and rebuilds systems with Nix.
operations: |
  0   nix search|eval|log|path-info|why-depends|derivation [<package>]  # looks at packages
  0   nix flake|profile show|metadata|list|history  # shows a flake or a profile
  1   nix build|fmt [<package>]  # builds or formats the project
  1   nix flake init|new|update|lock|check  # changes or checks the flake
  1   nix profile install|add|remove|upgrade|rollback [<package>]  # changes the user's packages
  2   nix store gc|delete|optimise  # deletes unused packages
  2   nix copy --to=<url> [<package>]  # uploads packages to a store
  2d  nix profile wipe-history  # deletes the profile's earlier versions
  1   nix-build [-A=<name>] [<file>]  # builds a package
  0   nix-env -q|--query|--list-generations  # lists packages
  1   nix-env -i|--install|-e|--uninstall|-u|--upgrade|--rollback [-A] [<package>]  # changes the user's packages
  2d  nix-env --delete-generations <name>  # deletes the profile's earlier versions
  1   nix-channel --add|--remove|--update|--list  # changes the channels
  2   nix-collect-garbage  # deletes unused packages
  3d  nix-collect-garbage -d|--delete-old|--delete-older-than  # deletes the earlier generations that a rollback needs
  1   nixos-rebuild|darwin-rebuild|home-manager build|dry-build|dry-activate|build-vm [--flake=<name>]  # builds a configuration without using it
  3   nixos-rebuild|darwin-rebuild switch|boot|test [--flake=<name>] [--target-host=<host>] [--upgrade] [--rollback]  # changes the system's configuration
  0   home-manager generations|news|packages  # lists generations
  2   home-manager switch [--flake=<name>]  # changes the user's configuration
  2d  home-manager expire-generations|remove-generations <text>  # deletes earlier generations

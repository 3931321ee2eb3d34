# Written by `kustcheck snapshot --update`. Do not edit or apply.

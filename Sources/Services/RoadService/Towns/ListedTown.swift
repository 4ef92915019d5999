import Training
import WatthouseBasics

/// A city of which BBBike offers an extract.
package struct ListedTown: JSONObject {
  /// Its name in BBBike's addresses.
  let id: String
  let name: String
  let centre: Position

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "What starts its download", \.id)
    fields.add("name", "What it is called", \.name)
  }

  static let all: [ListedTown] = table.replacing("\n", with: " ").split(separator: ";").map { row in
    let words = row.split(separator: " ", maxSplits: 3)
    let centre = Position(latitude: Double(words[1]) ?? 0, longitude: Double(words[2]) ?? 0)
    return ListedTown(
      id: String(words[0]), name: String(words.count > 3 ? words[3] : words[0]), centre: centre)
  }

  /// The id, the centre's latitude and longitude, and the name where it is not the id.
  private static let table = """
    Aachen 50.776 6.084; Aarhus 56.157 10.204; Adelaide -34.929 138.601;
    Albuquerque 35.085 -106.651; Amsterdam 52.370 4.895; Antwerpen 51.218 4.405 Antwerp;
    Arnhem 51.985 5.899; Auckland -36.860 174.762; Augsburg 48.369 10.898; Austin 30.272 -97.743;
    Baghdad 33.325 44.400; Baku 40.385 49.845; Bamberg 49.893 10.888; Bangkok 13.745 100.515;
    Barcelona 41.392 2.165; Basel 47.557 7.589; Beijing 39.915 116.397; Beirut 33.888 35.503;
    Berkeley 37.871 -122.273; Berlin 52.517 13.395; Bern 46.948 7.447; Bielefeld 52.021 8.533;
    Birmingham 52.480 -1.898; Bochum 51.482 7.217; Bogota 4.630 -74.080 Bogotá;
    Bombay 18.960 72.825 Mumbai; Bonn 50.735 7.100; Bordeaux 44.838 -0.578;
    Boulder 40.015 -105.271; BrandenburgHavel 52.411 12.555 Brandenburg an der Havel;
    Braunschweig 52.265 10.524; Bremen 53.076 8.807; Bremerhaven 53.548 8.583;
    Brisbane -27.470 153.025; Bristol 51.455 -2.595; Brno 49.195 16.608;
    Bruegge 51.209 3.224 Bruges; Bruessel 50.846 4.357 Brussels; Budapest 47.498 19.050;
    BuenosAires -34.607 -58.400 Buenos Aires; Cairo 30.045 31.238; Calgary 51.046 -114.066;
    Cambridge 52.205 0.122 Cambridge, England;
    CambridgeMa 42.372 -71.108 Cambridge, Massachusetts; Canberra -35.290 149.130;
    CapeTown -33.925 18.424 Cape Town; Chemnitz 50.833 12.920; Chicago 41.882 -87.645;
    ClermontFerrand 45.778 3.085 Clermont-Ferrand; Colmar 48.078 7.357; Copenhagen 55.679 12.570;
    Cork 51.898 -8.473; Corvallis 44.566 -123.270; Cottbus 51.758 14.332;
    Cracow 50.061 19.938 Kraków; Curitiba -25.430 -49.271; Cusco -13.522 -71.970;
    Dallas 32.782 -96.798; Darmstadt 49.873 8.651; Davis 38.546 -121.742;
    DenHaag 52.078 4.308 The Hague; Denver 39.742 -104.988; Dessau 51.834 12.243;
    Dortmund 51.514 7.466; Dresden 51.050 13.738; Dublin 53.346 -6.263;
    Duesseldorf 51.225 6.780 Düsseldorf; Duisburg 51.433 6.765; Edinburgh 55.950 -3.192;
    Eindhoven 51.439 5.478; Emden 53.367 7.207; Erfurt 50.977 11.029; Erlangen 49.595 11.005;
    Eugene 44.050 -123.090; Flensburg 54.785 9.436; FortCollins 40.578 -105.078 Fort Collins;
    Frankfurt 50.112 8.682 Frankfurt am Main; FrankfurtOder 52.343 14.548 Frankfurt an der Oder;
    Freiburg 47.996 7.848; Gdansk 54.354 18.645 Gdańsk; Genf 46.204 6.143 Geneva;
    Gent 51.054 3.724 Ghent; Gera 50.878 12.082; Glasgow 55.861 -4.255; Gliwice 50.294 18.668;
    Goerlitz 51.153 14.987 Görlitz; Goeteborg 57.704 11.970 Gothenburg;
    Goettingen 51.534 9.935 Göttingen; Graz 47.071 15.438; Groningen 53.218 6.567;
    Halifax 44.648 -63.585 Halifax, Nova Scotia; Halle 51.483 11.969; Hamburg 53.553 9.993;
    Hamm 51.680 7.818; Hannover 52.374 9.738 Hanover; Heilbronn 49.142 9.219;
    Helsinki 60.178 24.940; Hertogenbosch 51.690 5.303 's-Hertogenbosch;
    Huntsville 34.730 -86.586; Innsbruck 47.267 11.395; Istanbul 41.025 28.965;
    Jena 50.928 11.587; Jerusalem 31.779 35.217; Johannesburg -26.198 28.043;
    Kaiserslautern 49.444 7.769; Karlsruhe 49.008 8.403; Kassel 51.315 9.490;
    Katowice 50.259 19.022; Kaunas 54.898 23.910; Kiel 54.325 10.133; Kiew 50.448 30.520 Kyiv;
    Koblenz 50.357 7.594; Koeln 50.938 6.955 Cologne; Konstanz 47.667 9.174;
    LaPaz -16.500 -68.133 La Paz; LaPlata -34.921 -57.954 La Plata; Lausanne 46.523 6.632;
    Leeds 53.800 -1.548; Leipzig 51.340 12.375; Lima -12.065 -77.037; Linz 48.300 14.290;
    Lisbon 38.725 -9.148; Liverpool 53.407 -2.975; Ljubljana 46.053 14.506;
    Lodz 51.765 19.457 Łódź; London 51.510 -0.120; Luebeck 53.867 10.686 Lübeck;
    Luxemburg 49.611 6.130 Luxembourg; Lyon 45.761 4.838; Maastricht 50.850 5.692;
    Madison 43.074 -89.390; Madrid 40.420 -3.702; Magdeburg 52.128 11.633; Mainz 49.999 8.265;
    Malmoe 55.598 13.005 Malmö; Manchester 53.479 -2.243; Mannheim 49.488 8.468;
    Marseille 43.294 5.385; Melbourne -37.814 144.963; Memphis 35.143 -90.035;
    MexicoCity 19.428 -99.145 Mexico City; Miami 25.777 -80.205;
    Moenchengladbach 51.193 6.440 Mönchengladbach; Montevideo -34.895 -56.175;
    Montpellier 43.611 3.877; Montreal 45.508 -73.578; Moscow 55.754 37.620;
    Muenchen 48.138 11.575 Munich; Muenster 51.962 7.626 Münster;
    NewDelhi 28.622 77.215 New Delhi; NewOrleans 29.956 -90.078 New Orleans;
    NewYork 40.740 -73.988 New York; Nuernberg 49.452 11.077 Nuremberg; Oldenburg 53.140 8.214;
    Oranienburg 52.754 13.242; Orlando 28.541 -81.378; Oslo 59.920 10.748;
    Osnabrueck 52.275 8.047 Osnabrück; Ostrava 49.835 18.280; Ottawa 45.415 -75.697;
    Paderborn 51.718 8.754; Palma 39.577 2.652; PaloAlto 37.436 -122.150 Palo Alto;
    Paris 48.859 2.342; Perth -31.950 115.858 Perth, Australia; Philadelphia 39.953 -75.164;
    PhnomPenh 11.560 104.915 Phnom Penh; Portland 45.521 -122.672 Portland, Oregon;
    PortlandME 43.664 -70.270 Portland, Maine; Porto 41.152 -8.615;
    PortoAlegre -30.035 -51.210 Porto Alegre; Potsdam 52.397 13.058; Poznan 52.407 16.925 Poznań;
    Prag 50.083 14.424 Prague; Providence 41.824 -71.413; Regensburg 49.016 12.097;
    Riga 56.953 24.115; RiodeJaneiro -22.925 -43.195 Rio de Janeiro; Rostock 54.088 12.128;
    Rotterdam 51.920 4.478; Saarbruecken 49.235 6.995 Saarbrücken; Sacramento 38.574 -121.485;
    Saigon 10.778 106.692 Ho Chi Minh City; Salzburg 47.803 13.044;
    SanFrancisco 37.776 -122.430 San Francisco; SanJose 37.336 -121.890 San Jose, California;
    SanktPetersburg 59.935 30.325 Saint Petersburg; SantaBarbara 34.425 -119.705 Santa Barbara;
    Santiago -33.442 -70.650; Sarajewo 43.856 18.405 Sarajevo; Schwerin 53.629 11.410;
    Seattle 47.618 -122.330; Seoul 37.563 126.982; Sheffield 53.381 -1.473;
    Singapore 1.303 103.845; Sofia 42.695 23.323; Stockholm 59.330 18.062;
    Strassburg 48.582 7.750 Strasbourg; Stuttgart 48.778 9.180; Sucre -19.043 -65.259;
    Sydney -33.878 151.205; Szczecin 53.430 14.550; Tallinn 59.432 24.750; Tehran 35.700 51.405;
    Tilburg 51.560 5.085; Tokyo 35.682 139.755; Toronto 43.662 -79.388; Toulouse 43.604 1.444;
    Trondheim 63.423 10.400; Tucson 32.226 -110.960; Turin 45.068 7.682;
    UlanBator 47.918 106.917 Ulaanbaatar; Ulm 48.399 9.991; Utrecht 52.091 5.119;
    Vancouver 49.270 -123.120; Victoria 48.432 -123.355 Victoria, British Columbia;
    WarenMueritz 53.517 12.685 Waren (Müritz); Warsaw 52.232 21.010;
    WashingtonDC 38.902 -77.030 Washington, D.C.; Wien 48.208 16.368 Vienna;
    Wroclaw 51.109 17.033 Wrocław; Wuerzburg 49.793 9.935 Würzburg; Wuppertal 51.260 7.160;
    Zagreb 45.808 15.975; Zuerich 47.377 8.538 Zurich;
    """
}

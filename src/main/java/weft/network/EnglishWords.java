package weft.network;

import java.util.List;

/** The real words of generated texts. */
final class EnglishWords {
  static final List<String> COMMON =
      words(
          """
          the of and a in to with for on is from by that as at this are it an was about new each
          between more how into their when after some most other first many over through good
          often small large well long early under during before every never always study work
          way time year people part place day use make find show take give know see look need
          help keep begin change follow learn try ask tell explain compare describe report
          notice choose prefer suggest expect remember consider question answer reason result
          example idea story detail method problem guide lesson advice history practice review
          note list kind group number level order value common simple careful recent usual
          famous local modern older better best great little different similar special
          important useful difficult easy quick slow quiet clear full whole single several few
          next last later today again together almost perhaps usually rarely really quite still
          already around near behind without along across toward beginner expert friend visitor
          morning evening week season
          """);

  static final List<String> TOPICS =
      words(
          """
          astronomy cooking music football medicine gardening
          sailing finance computing law geology painting
          """);

  private static final int THEMES_PER_TOPIC = 4;
  private static final int WORDS_PER_THEME = 14;
  static final int WORDS_PER_TOPIC = THEMES_PER_TOPIC * WORDS_PER_THEME;

  /** Two lines for each theme, its most frequent words first, and a paragraph for each topic. */
  private static final List<String> THEMES =
      words(
          """
          planet orbit moon mars jupiter comet
            venus saturn asteroid crater eclipse neptune meteor pluto
          star sun supernova dwarf pulsar solar
            corona flare fusion neutron sirius stellar plasma sunspot
          galaxy cosmos nebula quasar redshift spiral
            andromeda gravity halo cluster void cosmic milky universe
          telescope sky observatory lens mirror astronomer
            aperture eyepiece zenith spectrum dome infrared constellation parallax

          bread oven flour dough yeast bake
            crust knead loaf sourdough rye bagel baguette crumb
          cake sugar chocolate cream butter vanilla
            custard caramel pastry icing meringue pudding tart honey
          soup sauce onion garlic simmer broth
            stew lentil carrot ladle leek noodle pepper thyme
          roast grill chicken beef marinade steak
            lamb skewer sausage gravy pork sear bacon barbecue

          orchestra symphony violin cello conductor concerto
            oboe flute viola overture bassoon baton quartet harp
          piano melody chord sonata harmony tempo
            prelude octave arpeggio fugue nocturne pedal etude waltz
          song choir opera soprano tenor lyric
            aria chorus hymn ballad alto duet baritone anthem
          guitar band drum jazz bass rhythm
            blues saxophone riff trumpet album amplifier gig cymbal

          goal striker shot header winger dribble
            volley scorer finish crossbar rebound attack assist curler
          defender keeper tackle save clearance fullback
            sweeper block glove marking intercept backline wall parry
          referee penalty foul offside whistle card
            linesman handball kickoff stoppage booking corner halftime replay
          league team coach stadium cup fans
            trophy transfer derby captain relegation fixture playoff squad

          doctor patient diagnosis symptom clinic fever
            cough nurse checkup headache rash fatigue referral stethoscope
          virus vaccine infection antibody immune bacteria
            antibiotic dose influenza measles outbreak booster pathogen quarantine
          heart blood artery pulse cardiac vein
            cholesterol valve stroke clot aorta stent ventricle platelet
          surgery hospital surgeon wound anaesthetic scalpel
            suture fracture incision transplant bandage ward splint recovery

          flower rose tulip bloom petal bulb
            daisy lavender orchid peony dahlia lily pollen bouquet
          seed soil compost sow seedling mulch
            sprout manure greenhouse trowel loam germinate worm allotment
          tree orchard prune branch apple graft
            pear sapling bark cherry plum blossom oak willow
          lawn hedge grass weed mower rake
            shrub turf moss clover shears sprinkler ivy fern

          sail mast wind jib rigging boom
            spinnaker halyard tack reef winch mainsail gust breeze
          boat hull keel deck rudder cabin
            bow stern tiller bilge yacht dinghy cockpit catamaran
          harbour anchor dock mooring marina pier
            rope buoy quay jetty fender berth knot wharf
          voyage ocean compass chart tide navigate
            lighthouse sextant latitude storm swell island strait beacon

          stock market share investor dividend broker
            portfolio trader equity rally index bond futures ticker
          bank loan interest mortgage credit deposit
            lender debt savings borrower overdraft collateral repayment cheque
          tax budget income audit expense invoice
            payroll ledger revenue profit accountant receipt deduction pension
          currency economy dollar euro export tariff
            recession exchange yen treasury deficit wage price monetary

          software code compiler bug function variable
            debugger syntax library loop recursion programmer script runtime
          processor memory chip cache transistor circuit
            disk motherboard register kernel byte silicon firmware hardware
          network server router packet protocol internet
            firewall bandwidth browser socket latency modem ethernet proxy
          database query table schema record backup
            transaction column cursor replica shard rollback storage join

          court judge jury trial witness verdict
            testimony lawyer evidence objection bailiff hearing oath appeal
          crime police arrest prison theft fraud
            sentence bail suspect burglary parole warrant felony alibi
          contract clause breach damages tenant lease
            liability signature landlord warranty lawsuit settlement deed plaintiff
          statute parliament constitution amendment senate vote
            treaty legislation ballot veto decree citizen repeal charter

          volcano lava magma eruption basalt ash
            caldera pumice geyser vent obsidian sulphur etna fissure
          earthquake fault tectonic plate seismic tremor
            mantle epicentre aftershock rift subduction tsunami magnitude uplift
          rock mineral quartz crystal granite marble
            feldspar mica ore gemstone slate garnet pyrite quarry
          fossil sediment limestone erosion glacier sandstone
            strata shale canyon jurassic ammonite silt moraine delta

          canvas brush oil easel palette pigment
            varnish primer linseed turpentine glaze impasto gesso bristle
          portrait sketch charcoal pencil figure pose
            drawing shading outline sitter crayon profile silhouette contour
          landscape watercolour colour wash pastel hue
            ochre crimson indigo tint seascape umber gouache horizon
          gallery museum exhibition artist curator masterpiece
            frame auction fresco baroque renaissance cubism mural collector
          """);

  private EnglishWords() {}

  /** Each theme takes a quarter of every {@linkplain Rings ring}, so nearby words are related. */
  static String topical(int topic, int rank) {
    int start = Rings.ringStart(rank);
    int perTheme = (start + Rings.FIRST_RING) / THEMES_PER_TOPIC;
    int theme = topic * THEMES_PER_TOPIC + (rank - start) / perTheme;
    return THEMES.get(
        theme * WORDS_PER_THEME + start / THEMES_PER_TOPIC + (rank - start) % perTheme);
  }

  private static List<String> words(String text) {
    return List.of(text.strip().split("\\s+"));
  }
}
